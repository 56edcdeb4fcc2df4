#![doc = include_str!("../README.md")]
// Nothing here runs, signatures are spelled out whole, and a deprecated item still works.
#![allow(dead_code, deprecated, clippy::type_complexity)]

/// Each function must coerce to the pointer type.
macro_rules! functions {
    ($($function:expr => $signature:ty;)+) => {
        $(const _: $signature = $function;)+
    };
}

/// Each type must have all the bounds.
macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// Each variant must cast to its place in the list.
macro_rules! numbered {
    ($type:ident: $($variant:ident),+) => {
        const _: () = {
            let numbers = [$($type::$variant as usize),+];
            let mut place = 0;
            while place < numbers.len() {
                assert!(numbers[place] == place);
                place += 1;
            }
        };
    };
}

mod bounds;
mod engine;
mod record;
mod rules;
#[cfg(feature = "tables")]
mod tables;
