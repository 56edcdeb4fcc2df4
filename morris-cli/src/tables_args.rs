//! Finds the tables, and hides from the other commands whether this build has them.

use std::path::{Path, PathBuf};

use morris_core::{Move, Position};
#[cfg(feature = "tables")]
use morris_engine::tables::Tables;
use morris_engine::{Engine, Verdict};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct TablesArgs {
    /// The folder of the tables, instead of MORRIS_TABLES or the user's data folder
    #[arg(long = "tables", value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

/// The folder to use. An empty name means none.
#[cfg(feature = "tables")]
pub fn folder(given: Option<&Path>) -> Option<PathBuf> {
    let named =
        given.map(Path::to_owned).or_else(|| std::env::var_os("MORRIS_TABLES").map(PathBuf::from));
    let in_data_folder =
        || Some(directories::ProjectDirs::from("", "", "morris")?.data_local_dir().join("tables"));
    named.or_else(in_data_folder).filter(|dir| !dir.as_os_str().is_empty())
}

/// The tables that were found, if any.
#[derive(Clone, Debug, Default)]
pub struct Oracle {
    #[cfg(feature = "tables")]
    tables: Option<Tables>,
}

#[cfg(feature = "tables")]
impl Oracle {
    /// A folder given here must hold tables. One from the environment may be yet to come.
    pub fn find(given: Option<&Path>) -> anyhow::Result<Self> {
        let Some(dir) = folder(given).filter(|dir| given.is_some() || dir.exists()) else {
            return Ok(Self::default());
        };
        let tables = Some(Tables::open(&dir)?).filter(|tables| !tables.is_empty());
        anyhow::ensure!(
            tables.is_some() || given.is_none(),
            "{} holds no tables: `morris solve` builds them",
            dir.display()
        );
        Ok(Self { tables })
    }

    /// One line on what was found, and on any file that cannot be used.
    pub fn announcement(&self) -> Option<String> {
        let tables = self.tables.as_ref()?;
        let faults: String =
            tables.faults().iter().map(|fault| format!("; error: {fault}")).collect();
        Some(format!("tables in {}: {tables}{faults}", tables.dir().display()))
    }

    pub fn equip(&self, engine: &mut Engine) {
        engine.set_tables(self.tables.clone());
    }

    pub fn probe(&self, position: &Position) -> anyhow::Result<Option<Verdict>> {
        Ok(self.tables.as_ref().map_or(Ok(None), |tables| tables.probe(position))?)
    }

    pub fn rank_moves(&self, position: &Position) -> anyhow::Result<Option<Vec<(Move, Verdict)>>> {
        Ok(self.tables.as_ref().map_or(Ok(None), |tables| tables.rank_moves(position))?)
    }
}

#[cfg(not(feature = "tables"))]
impl Oracle {
    pub fn find(given: Option<&Path>) -> anyhow::Result<Self> {
        anyhow::ensure!(
            given.is_none_or(|dir| dir.as_os_str().is_empty()),
            "this build has no `tables` feature"
        );
        Ok(Self {})
    }

    pub fn announcement(&self) -> Option<String> {
        None
    }

    pub fn equip(&self, _: &mut Engine) {}

    pub fn probe(&self, _: &Position) -> anyhow::Result<Option<Verdict>> {
        Ok(None)
    }

    pub fn rank_moves(&self, _: &Position) -> anyhow::Result<Option<Vec<(Move, Verdict)>>> {
        Ok(None)
    }
}
