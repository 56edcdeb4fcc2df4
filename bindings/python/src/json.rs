//! The library's serde forms as JSON, which is also how these values are pickled and copied.

use serde::Serialize;

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// The name that a variant has in its serde form.
pub fn name_of(variant: impl Serialize) -> String {
    to_json(&variant).trim_matches('"').into()
}

/// Gives each class `to_json`, `from_json` and `__reduce__`.
macro_rules! json_form {
    ($($class:ty),+) => {$(
        #[pymethods]
        impl $class {
            /// The JSON that `from_json` reads, in this release and all later ones.
            fn to_json(&self) -> String {
                $crate::json::to_json(self)
            }

            /// Reads what `to_json` wrote.
            #[classmethod]
            fn from_json(_class: &Bound<pyo3::types::PyType>, text: &str) -> PyResult<Self> {
                $crate::errors::OrRaise::or_value_error(serde_json::from_str(text))
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
                Ok((this.get_type().getattr("from_json")?, (this.try_borrow()?.to_json(),)))
            }
        }
    )+};
}

/// As `json_form`, for classes that never change. They are equal if their JSON is.
macro_rules! json_value {
    ($($class:ty),+) => {$(
        $crate::json::json_form!($class);

        #[pymethods]
        impl $class {
            fn __eq__(&self, other: &Self) -> bool {
                self.to_json() == other.to_json()
            }

            fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
                pyo3::types::PyString::new(py, &self.to_json()).hash()
            }
        }
    )+};
}

pub(crate) use {json_form, json_value};
