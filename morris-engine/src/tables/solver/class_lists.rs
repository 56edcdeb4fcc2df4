//! A list for each class, kept in groups that spare most allocations and cache misses.

use rayon::prelude::*;

use crate::tables::format::index::CLASS_COUNTS;

pub const GROUP_CLASSES: usize = 16;

pub struct ListGroup<T> {
    starts: [u32; GROUP_CLASSES + 1],
    items: Box<[T]>,
}

impl<T: Copy> ListGroup<T> {
    /// Has `fill` append to `buffer` the list of each class in a group of the classes of `size`.
    pub fn build(
        size: u32,
        group: usize,
        buffer: &mut Vec<T>,
        mut fill: impl FnMut(usize, &mut Vec<T>),
    ) -> Self {
        let mut starts = [0; _];
        buffer.clear();
        for (class, end) in (group * GROUP_CLASSES..).zip(&mut starts[1..]) {
            if class < CLASS_COUNTS[size as usize] {
                fill(class, buffer);
            }
            *end = buffer.len() as u32;
        }
        Self { starts, items: buffer[..].into() }
    }
}

pub struct ClassLists<T>(pub Vec<ListGroup<T>>);

impl<T: Copy + Send> ClassLists<T> {
    pub const EMPTY: Self = Self(Vec::new());

    /// Has `fill`, with some scratch space, append the list of each class of `size` men.
    pub fn build<S: Default>(size: u32, fill: impl Fn(&mut S, usize, &mut Vec<T>) + Sync) -> Self {
        let groups = (0..CLASS_COUNTS[size as usize].div_ceil(GROUP_CLASSES)).into_par_iter();
        let build = |(scratch, buffer): &mut (S, Vec<T>), group| {
            ListGroup::build(size, group, buffer, |class, list| fill(scratch, class, list))
        };
        Self(groups.map_init(Default::default, build).collect())
    }

    #[inline(always)]
    pub fn get(&self, class: usize) -> &[T] {
        let (group, nth) = (self.0.get(class / GROUP_CLASSES), class % GROUP_CLASSES);
        group.map_or(&[], |group| {
            &group.items[group.starts[nth] as usize..group.starts[nth + 1] as usize]
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|group| group.items.is_empty())
    }
}
