//! The chance that tests find a fault, and what a run of tests says about a failure rate.

const BISECTIONS: usize = 60;

/// The chance of at least one failure in independent tests that each fail at this rate.
pub fn chance_of_failure(rate: f64, tests: u64) -> f64 {
    chance_in_classes(&[rate], tests)
}

/// The same for tests that take the classes in turn, each drawn evenly from its class.
pub fn chance_in_classes(rates: &[f64], tests: u64) -> f64 {
    let count = rates.len() as u64;
    let survival =
        |(rate, index): (&f64, u64)| match tests / count + u64::from(index < tests % count) {
            0 => 0.0,
            draws => draws as f64 * libm::log1p(-rate),
        };
    0.0 - libm::expm1(rates.iter().zip(0..).map(survival).sum())
}

/// The fewest tests, taking the classes in turn, that give this chance of a failure.
pub fn tests_needed(rates: &[f64], chance: f64) -> Option<u64> {
    let enough = |tests: &u64| chance_in_classes(rates, *tests) >= chance;
    let (mut low, mut high) = (0, Some(1 << 53).filter(enough)?);
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if enough(&middle) { high = middle } else { low = middle }
    }
    Some(high)
}

/// Clopper and Pearson's exact two-sided interval for a failure rate.
pub fn failure_rate_interval(failures: u64, tests: u64, confidence: f64) -> (f64, f64) {
    let tail = (1.0 - confidence) / 2.0;
    // The rate at which so few events are just as unlikely as the tail allows.
    let highest = |events: u64| {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in (0..BISECTIONS).take_while(|_| events < tests) {
            let rate = (low + high) / 2.0;
            if at_most(events, tests, rate) > tail { low = rate } else { high = rate }
        }
        high
    };
    (1.0 - highest(tests - failures), highest(failures))
}

/// The binomial distribution function, summed from whichever side's terms fall away.
fn at_most(events: u64, tests: u64, rate: f64) -> f64 {
    if events as f64 > tests as f64 * rate {
        return 1.0 - falling_tail(tests - events - 1, tests, 1.0 - rate);
    }
    falling_tail(events, tests, rate)
}

fn falling_tail(events: u64, tests: u64, rate: f64) -> f64 {
    let (k, n) = (events as f64, tests as f64);
    let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let hits = if events == 0 { 0.0 } else { k * libm::log(rate) };
    let mut term = libm::exp(ways + hits + (n - k) * libm::log1p(-rate));
    let mut sum = term;
    for k in (1..=events).rev().map(|k| k as f64) {
        if term <= sum * f64::EPSILON {
            break;
        }
        term *= k / (n - k + 1.0) * (1.0 - rate) / rate;
        sum += term;
    }
    sum
}
