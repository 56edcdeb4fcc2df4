use std::io;
use std::path::PathBuf;

/// Why tables could not be read or built. A table that is merely absent is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The system refused to read or write.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file is truncated or altered.
    #[error("{} is damaged: {fault}; a new solve rebuilds it", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
    },
    /// A file is sound, but from a later release or for other rules.
    #[error("{} cannot be used: {reason}", path.display())]
    #[non_exhaustive]
    Incompatible {
        /// The file.
        path: PathBuf,
        /// How it differs.
        reason: String,
    },
    /// A file is absent, although others that were built from it are there.
    #[error("{} is missing; a new solve rebuilds it", .0.display())]
    Missing(PathBuf),
    /// Another solve is at work in the folder.
    #[error("another solve is running in {}", .0.display())]
    Busy(PathBuf),
    /// The machine has too little free memory or disk for the solve.
    #[error("the solve needs {} MB of {resource}, but only {} MB are free", needed >> 20, free >> 20)]
    #[non_exhaustive]
    TooLarge {
        /// `memory` or `disk`.
        resource: &'static str,
        /// Bytes needed.
        needed: u64,
        /// Bytes free.
        free: u64,
    },
    /// An option is out of range.
    #[error("{0}")]
    BadOption(&'static str),
    /// The [`Control`](crate::Control) was stopped. Finished files stay, and a new solve resumes.
    #[error("stopped before the end")]
    Stopped,
    /// The crate was built without its feature `tables`.
    #[error("this build has no `tables` feature")]
    FeatureOff,
}

#[cfg(feature = "tables")]
impl TableError {
    pub(crate) fn io(path: &std::path::Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    /// The same error again, as the system's part of it cannot be cloned.
    #[cold]
    pub(crate) fn repeated(&self) -> Self {
        match self {
            Self::Io { path, cause } => {
                Self::io(path)(io::Error::new(cause.kind(), cause.to_string()))
            }
            Self::Damaged { path, fault } => Self::damaged(path, fault),
            Self::Incompatible { path, reason } => {
                Self::Incompatible { path: path.clone(), reason: reason.clone() }
            }
            other => unreachable!("opening a file never fails with `{other}`"),
        }
    }

    pub(crate) fn damaged(path: &std::path::Path, fault: impl Into<String>) -> Self {
        Self::Damaged { path: path.to_owned(), fault: fault.into() }
    }
}
