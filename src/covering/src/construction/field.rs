//! Finite fields, as tables.

const MAX_ORDER: usize = 320;

pub(super) struct Field {
    pub order: usize,
    sums: Vec<u16>,
    products: Vec<u16>,
    negatives: Vec<u16>,
}

impl Field {
    /// The field of this order, if that is a prime power. An element's digits in the prime's base
    /// are a polynomial's coefficients.
    pub fn new(order: usize) -> Option<Self> {
        let prime = (2..=order).find(|factor| order.is_multiple_of(*factor))?;
        let degree = order.ilog(prime);
        if order > MAX_ORDER || prime.pow(degree) != order {
            return None;
        }
        let places = || (0..degree).map(|place| prime.pow(place));
        let add = |a: usize, b: usize| places().map(|p| (a / p + b / p) % prime * p).sum::<usize>();
        let scale =
            |a: usize, by: usize| places().map(|p| a / p % prime * by % prime * p).sum::<usize>();
        // Try each meaning for x^degree until the powers of x run through every nonzero element.
        let powers = (1..order).find_map(|wrap| {
            let times_x = |a: &usize| Some(add(a * prime % order, scale(wrap, a * prime / order)));
            let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers[order - 1] == 1 && !powers[1..order - 1].contains(&1)).then_some(powers)
        })?;
        let mut products = vec![0; order * order];
        for (i, j) in (0..order - 1).flat_map(|i| (0..order - 1).map(move |j| (i, j))) {
            products[powers[i] * order + powers[j]] = powers[(i + j) % (order - 1)] as u16;
        }
        let sums = (0..order * order).map(|pair| add(pair / order, pair % order) as u16).collect();
        let negatives = (0..order).map(|a| scale(a, prime - 1) as u16).collect();
        Some(Self { order, sums, products, negatives })
    }

    pub fn add(&self, a: usize, b: usize) -> usize {
        usize::from(self.sums[a * self.order + b])
    }

    pub fn subtract(&self, a: usize, b: usize) -> usize {
        self.add(a, usize::from(self.negatives[b]))
    }

    pub fn multiply(&self, a: usize, b: usize) -> usize {
        usize::from(self.products[a * self.order + b])
    }
}
