//! How much memory this process can still take.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The bytes that the machine has free, within the limits of every control group that holds this
/// process. `None` where the system does not say.
pub fn free_bytes() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(System::new_with_specifics(memory).available_memory());
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = cgroup_allowance(Path::new("/sys/fs/cgroup"), &groups);
    machine.filter(|&bytes| bytes > 0).into_iter().chain(allowed).min()
}

/// The least room that any group of `/proc/self/cgroup`, or any group above one, has left.
fn cgroup_allowance(mount: &Path, groups: &str) -> Option<u64> {
    let allowance = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit_file, used_entry) = match controllers {
            "" => (mount.to_owned(), "memory.max", "anon "),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), "memory.limit_in_bytes", "total_rss ")
            }
            _ => return None,
        };
        let room = |group: &Path| {
            let read = |name| fs::read_to_string(root.join(group).join(name)).ok();
            let limit: u64 = read(limit_file)?.trim().parse().ok()?;
            // Cached files count against the limit too, but give way.
            let stat = read("memory.stat").unwrap_or_default();
            let used = stat.lines().find_map(|line| line.strip_prefix(used_entry)?.parse().ok());
            Some(limit.saturating_sub(used.unwrap_or(0)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(allowance).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        cgroup_allowance(mount.path(), groups)
    }

    #[test]
    fn the_tightest_of_nested_groups_decides() {
        let files = [
            ("a/memory.max", "1000\n"),
            ("a/memory.stat", "anon 700\nfile 200\nanon_thp 0\n"),
            ("a/b/memory.max", "500\n"),
            ("a/b/memory.stat", "anon 100\n"),
            ("a/b/c/memory.max", "max\n"),
        ];
        assert_eq!(allowance("0::/a/b/c\n", &files), Some(300));
        assert_eq!(allowance("0::/other\n", &files), None);
    }

    #[test]
    fn version_1_is_read_even_where_a_container_hides_the_path() {
        let files = [
            ("memory/memory.limit_in_bytes", "900\n"),
            ("memory/memory.stat", "rss 1\ntotal_rss 50\ntotal_rss_huge 0\n"),
        ];
        assert_eq!(allowance("5:cpu:/\n4:memory:/docker/1f\n0::/\n", &files), Some(850));
    }
}
