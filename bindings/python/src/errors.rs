//! The libraries' errors as exceptions, with their messages unchanged.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyUserWarning, PyValueError};
use pyo3::{PyErr, PyResult, PyTypeInfo};

create_exception!(morris_engine, IllegalMoveError, PyValueError, "A move or a step breaks a rule.");
create_exception!(morris_engine, RecordError, PyValueError, "A record cannot be read or changed.");
create_exception!(
    morris_engine,
    RecordWarning,
    PyUserWarning,
    "A record was repaired or looks odd."
);
create_exception!(morris_engine, TableError, PyOSError, "Tables cannot be read or built.");

pub trait OrRaise<T>: Sized {
    fn or_raise<Exception: PyTypeInfo>(self) -> PyResult<T>;

    fn or_value_error(self) -> PyResult<T> {
        self.or_raise::<PyValueError>()
    }
}

impl<T, E: Display> OrRaise<T> for Result<T, E> {
    fn or_raise<Exception: PyTypeInfo>(self) -> PyResult<T> {
        self.map_err(|error| PyErr::new::<Exception, _>(error.to_string()))
    }
}
