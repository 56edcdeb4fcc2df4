//! The rows of the audit's table, and the bounds that they are held to.

use std::cmp::Reverse;

/// The standard deviations that a bound leaves to chance. A sound build passes that about once
/// in 30,000 figures.
const DEVIATIONS: f64 = 4.0;
const CASES_SHOWN: usize = 3;

/// A case in which the product is wrong.
#[derive(Clone)]
pub struct Fault {
    /// The greater, the sooner it is shown.
    pub severity: u32,
    /// Enough to repeat the case, and what was wrong.
    pub text: String,
}

pub struct Finding {
    pub claim: String,
    pub cases: usize,
    /// The wrong cases.
    pub figure: usize,
    /// The greatest figure that passes.
    pub bound: usize,
    pub faults: Vec<Fault>,
}

impl Finding {
    /// A claim that allows no fault, from the result of each case.
    pub fn always(
        claim: impl Into<String>,
        results: impl IntoIterator<Item = Option<Fault>>,
    ) -> Self {
        let mut cases = 0;
        let faults: Vec<Fault> = results.into_iter().inspect(|_| cases += 1).flatten().collect();
        Self { claim: claim.into(), cases, figure: faults.len(), bound: 0, faults }
    }

    pub fn fails(&self) -> bool {
        self.figure > self.bound
    }

    fn verdict(&self) -> &'static str {
        match self.cases {
            0 => "no cases",
            _ if self.fails() => "FAILS",
            _ => "ok",
        }
    }
}

/// The most faults that chance gives where `expected` are usual. The square root of such a count
/// has a deviation of a half, even where the count is small.
pub fn bound_for_count(expected: f64) -> usize {
    (expected.sqrt() + DEVIATIONS / 2.0).powi(2) as usize
}

/// The most errors that chance gives a player who is as good as one who made `baseline` errors in
/// the same positions. Only the `disagreements`, where just one of them erred, carry chance
/// (McNemar's test).
pub fn bound_for_pair(baseline: usize, disagreements: usize) -> usize {
    baseline + (DEVIATIONS * (disagreements as f64).sqrt()) as usize
}

pub fn table(findings: &[Finding]) -> String {
    let width = findings.iter().map(|finding| finding.claim.len()).max().unwrap_or(0);
    let mut text = format!("{:width$}    cases  figure   bound  verdict\n", "claim");
    for finding @ Finding { claim, cases, figure, bound, .. } in findings {
        text += &format!("{claim:width$} {cases:8} {figure:7} {bound:7}  {}\n", finding.verdict());
    }
    text
}

pub fn worst_cases(findings: &[Finding]) -> String {
    let mut text = String::new();
    for finding in findings.iter().filter(|finding| finding.fails()) {
        let mut faults: Vec<&Fault> = finding.faults.iter().collect();
        faults.sort_by_key(|fault| Reverse(fault.severity));
        text += &format!("\n{}:\n", finding.claim);
        for fault in faults.iter().take(CASES_SHOWN) {
            text += &format!("  {}\n", fault.text);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_fault_fails_and_the_worst_is_shown_first() {
        let fault = |severity, text: &str| Some(Fault { severity, text: text.into() });
        let findings = [
            Finding::always("sound", [None, None]),
            Finding::always("wrong", [fault(1, "slight"), None, fault(2, "grave")]),
        ];
        assert_eq!(findings.each_ref().map(Finding::fails), [false, true]);
        assert!(table(&findings).ends_with("wrong        3       2       0  FAILS\n"));
        assert_eq!(worst_cases(&findings), "\nwrong:\n  grave\n  slight\n");
    }

    #[test]
    fn bounds_leave_four_deviations_to_chance() {
        assert_eq!([0.0, 100.0].map(bound_for_count), [4, 144]);
        assert_eq!([bound_for_pair(10, 0), bound_for_pair(10, 25)], [10, 30]);
    }
}
