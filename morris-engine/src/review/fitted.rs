//! Written by `.ci/audit --fit-marks`.

use super::outlook::{OutlookModel, WinCurve};

#[rustfmt::skip]
pub const FITTED: OutlookModel = OutlookModel {
    placing: WinCurve { even_lead: 140.63, lead_per_man: 81.15, spread: 29.15, spread_per_man: 3.39 },
    moving: WinCurve { even_lead: 151.96, lead_per_man: 47.76, spread: 27.38, spread_per_man: 4.75 },
    flying: WinCurve { even_lead: 166.20, lead_per_man: 41.20, spread: 34.78, spread_per_man: 2.91 },
    most_evidence: 8.0,
    blunder: 2.0,
    missed_win: 2.0,
    drop_credit: 10.0,
    agreed_error: 3.0,
    doubt: 0.02,
};
