//! Written by `.ci/audit --fit-marks`.

use super::outlook::{OutlookModel, WinCurve};

#[rustfmt::skip]
#[allow(clippy::approx_constant, reason = "a fitted number may be 3.14")]
pub const FITTED: OutlookModel = OutlookModel {
    placing: WinCurve {
        even_lead: 157.71,
        lead_per_man: 66.39,
        spread: 31.76,
        spread_per_man: 0.00,
    },
    moving: WinCurve {
        even_lead: 183.26,
        lead_per_man: 56.73,
        spread: 28.89,
        spread_per_man: 5.64,
    },
    flying: WinCurve {
        even_lead: 300.23,
        lead_per_man: 54.54,
        spread: 7.03,
        spread_per_man: 0.25,
    },
    most_evidence: 8.00,
    blunder: 2.50,
    missed_win: 2.00,
    drop_credit: 8.00,
    agreed_error: 1.50,
    doubt: 0.02,
};
