//! Written by `.ci/audit --fit-marks`.

use super::outlook::{OutlookModel, WinCurve};

#[rustfmt::skip]
#[allow(clippy::approx_constant, reason = "a fitted number may be 3.14")]
pub const FITTED: OutlookModel = OutlookModel {
    placing: WinCurve {
        even_lead: 157.85,
        lead_per_man: 88.20,
        spread: 33.76,
        spread_per_man: 0.01,
    },
    moving: WinCurve {
        even_lead: 194.77,
        lead_per_man: 60.29,
        spread: 28.89,
        spread_per_man: 5.64,
    },
    flying: WinCurve {
        even_lead: 291.75,
        lead_per_man: 56.23,
        spread: 15.04,
        spread_per_man: 0.54,
    },
    most_evidence: 8.00,
    blunder: 1.25,
    missed_win: 2.00,
    drop_credit: 8.00,
    agreed_error: 1.50,
    doubt: 0.02,
};
