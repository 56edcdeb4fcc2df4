//! Written by `.ci/audit --fit-marks`.

use super::outlook::{OutlookModel, WinCurve};

#[rustfmt::skip]
#[allow(clippy::approx_constant, reason = "a fitted number may be 3.14")]
pub const FITTED: OutlookModel = OutlookModel {
    placing: WinCurve {
        even_lead: 167.92,
        lead_per_man: 57.37,
        spread: 32.81,
        spread_per_man: 0.13,
    },
    moving: WinCurve {
        even_lead: 138.44,
        lead_per_man: 62.32,
        spread: 18.79,
        spread_per_man: 8.47,
    },
    flying: WinCurve {
        even_lead: 233.61,
        lead_per_man: 42.40,
        spread: 6.08,
        spread_per_man: 0.64,
    },
    most_evidence: 8.00,
    blunder: 1.25,
    missed_win: 2.00,
    drop_credit: 8.00,
    agreed_error: 3.00,
    doubt: 0.02,
};
