use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::Context;
use morris_board::Storage;

/// A tally of a million games fits.
const MAX_BYTES: u64 = 128 << 20;

/// A folder of files that are replaced whole or not at all.
pub struct DiskStorage {
    dir: PathBuf,
}

impl DiskStorage {
    pub fn new(dir: PathBuf) -> Self {
        Self { dir }
    }

    /// Takes the lock of this name for as long as the file is held, unless another process has it.
    pub fn reserve(&self, name: &str) -> anyhow::Result<Option<File>> {
        let path = self.dir.join(name);
        let lock = open_lock(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(lock.try_lock().is_ok().then_some(lock))
    }
}

impl Storage for DiskStorage {
    fn read(&self, name: &str) -> io::Result<Option<String>> {
        let file = match File::open(self.dir.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let text = io::read_to_string(file.take(MAX_BYTES + 1))?;
        if text.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        Ok(Some(text))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.dir.join(name);
        create_folder_of(&path)?;
        let draft = path.with_extension("draft");
        let mut file = File::create(&draft)?;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
        drop(file);
        written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
            fs::remove_file(&draft).ok();
        })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.dir.join(name))
    }

    fn rename(&self, name: &str, new_name: &str) -> io::Result<()> {
        fs::rename(self.dir.join(name), self.dir.join(new_name))
    }

    fn written_at(&self, name: &str) -> Option<u64> {
        let modified = fs::metadata(self.dir.join(name)).ok()?.modified().ok()?;
        modified.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.dir.join(folder)).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            Some((entry.metadata().ok()?.modified().ok()?, entry.file_name().into_string().ok()?))
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort_by_key(|(modified, _)| Reverse(*modified));
        dated.into_iter().map(|(_, name)| name).collect()
    }

    fn exclusively<T>(&self, name: &str, change: impl FnOnce() -> T) -> io::Result<T> {
        let lock = open_lock(&self.dir.join(name).with_extension("lock"))?;
        lock.lock()?;
        Ok(change())
    }

    fn locate(&self, name: &str) -> String {
        // Rebuilt from its parts, so that it has the system's separators throughout.
        self.dir.join(name).components().collect::<PathBuf>().display().to_string()
    }
}

/// Opens the file that stands for a lock. The system frees a lock when its process ends.
fn open_lock(path: &Path) -> io::Result<File> {
    create_folder_of(path)?;
    File::options().create(true).append(true).read(true).open(path)
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
