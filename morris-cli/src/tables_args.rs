//! Finds the folder of the tables.

use std::path::{Path, PathBuf};

use morris_engine::tables::Tables;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct TablesArgs {
    /// The folder of the tables, the exact results that `morris solve` stores [default:
    /// $MORRIS_TABLES, or else in your data folder]
    #[arg(long = "tables", value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

/// The folder to use. An empty name means none.
pub fn folder(given: Option<&Path>) -> Option<PathBuf> {
    let named =
        given.map(Path::to_owned).or_else(|| std::env::var_os("MORRIS_TABLES").map(PathBuf::from));
    let in_data_folder =
        || Some(directories::ProjectDirs::from("", "", "morris")?.data_local_dir().join("tables"));
    named.or_else(in_data_folder).filter(|dir| !dir.as_os_str().is_empty())
}

/// A folder given here must hold tables. One from the environment may be yet to come.
pub fn find(given: Option<&Path>) -> anyhow::Result<Option<Tables>> {
    let is_wanted = |dir: &PathBuf| given.is_some() || cfg!(feature = "tables") && dir.exists();
    let Some(dir) = folder(given).filter(is_wanted) else { return Ok(None) };
    let tables = Some(Tables::open(&dir)?).filter(|tables| !tables.is_empty());
    anyhow::ensure!(
        tables.is_some() || given.is_none(),
        "{} holds no tables: `morris solve` builds them",
        dir.display()
    );
    Ok(tables)
}

/// One line on what was found, and on any file that cannot be used.
pub fn announcement(tables: &Tables) -> String {
    let faults: String = tables.faults().iter().map(|fault| format!("; error: {fault}")).collect();
    format!("tables in {}: {tables}{faults}", tables.dir().display())
}
