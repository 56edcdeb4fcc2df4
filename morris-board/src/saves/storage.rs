use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Where a host keeps named texts, such as `tally.json` and `browser/00000000000000a1.json`.
pub trait Storage {
    /// The text, or `None` if there is none of that name.
    fn read(&self, name: &str) -> io::Result<Option<String>>;

    /// Replaces a text whole or not at all.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;

    /// Removes a text.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Gives a text another name.
    fn rename(&self, name: &str, new_name: &str) -> io::Result<()> {
        self.write(new_name, &self.read(name)?.unwrap_or_default())?;
        self.remove(name)
    }

    /// The names within a folder, without the folder's own, the latest written first.
    fn list(&self, folder: &str) -> Vec<String>;

    /// When a text was written, in milliseconds since 1970, if the host has a clock.
    fn written_at(&self, _name: &str) -> Option<u64> {
        None
    }

    /// Runs `change` while no other program changes the text of this name.
    fn exclusively<T>(&self, _name: &str, change: impl FnOnce() -> T) -> io::Result<T> {
        Ok(change())
    }

    /// Where a person would find a text, for messages.
    fn locate(&self, name: &str) -> String {
        name.into()
    }
}

/// Storage that ends with the program. Clones share their texts.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Vec<(String, String)>>>);

impl MemoryStorage {
    /// Names with their texts, the latest written last.
    fn texts(&self) -> MutexGuard<'_, Vec<(String, String)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> io::Result<Option<String>> {
        Ok(self.texts().iter().find(|(known, _)| known == name).map(|(_, text)| text.clone()))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.remove(name)?;
        self.texts().push((name.into(), text.into()));
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.texts().retain(|(known, _)| known != name);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let within = |name: &str| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        self.texts().iter().rev().filter_map(|(name, _)| within(name)).collect()
    }
}
