/// How far a solve or a verification has come.
#[derive(Clone, Debug)]
pub struct Progress {
    fraction: f64,
    file: String,
}

impl Progress {
    pub(crate) fn new(fraction: f64, file: String) -> Self {
        Self { fraction, file }
    }

    /// An estimate of the share of the time that has passed, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The file that work now turns to, by its path within the folder.
    pub fn file(&self) -> &str {
        &self.file
    }
}
