//! Where a walking fox's paws are. That follows from the distance walked alone, so a paw that is down never slides.

use crate::geometry::smoothstep;

/// The metres from one print of a paw to its next.
pub const STRIDE: f32 = 0.5;
/// The share of a stride for which a paw is down.
const STANCE: f32 = 0.62;
/// From its middle to its shoulders, and to its hips, in metres. With this a hind paw lands in the fore paw's print.
pub const HALF_TRUNK: f32 = 0.375 * STRIDE;

#[derive(Clone, Copy)]
pub struct Leg {
    /// How far ahead of the fox's middle it hangs, in metres.
    pub root: f32,
    /// The share of a stride by which it is ahead of the near hind leg.
    lead: f32,
}

pub struct Paw {
    /// Metres along the path.
    pub along: f32,
    /// From 0 as it leaves the snow to 1 as it lands. It is 0 while it is down.
    pub swing: f32,
}

impl Leg {
    // They land in this order, as with every four-footed walker.
    pub const NEAR_HIND: Self = Self { root: -HALF_TRUNK, lead: 0.0 };
    pub const NEAR_FORE: Self = Self { root: HALF_TRUNK, lead: 0.75 };
    pub const FAR_HIND: Self = Self { root: -HALF_TRUNK, lead: 0.5 };
    pub const FAR_FORE: Self = Self { root: HALF_TRUNK, lead: 0.25 };

    pub fn paw(self, walked: f32) -> Paw {
        let strides = walked / STRIDE + self.lead;
        let swing = ((strides - strides.floor() - STANCE) / (1.0 - STANCE)).max(0.0);
        Paw { along: self.print(strides.floor()) + STRIDE * smoothstep(swing), swing }
    }

    /// Each print in turn, after how far the fox had walked when it made it.
    pub fn prints(self) -> impl Iterator<Item = (f32, f32)> {
        (0..).map(move |stride| ((stride as f32 - self.lead) * STRIDE, self.print(stride as f32)))
    }

    fn print(self, stride: f32) -> f32 {
        (stride - self.lead + STANCE / 2.0) * STRIDE + self.root
    }
}

/// The distance near this one at which three paws are down and the near fore paw is at its highest.
pub fn with_a_forepaw_raised(walked: f32) -> f32 {
    ((walked / STRIDE).floor() + (1.0 + STANCE) / 2.0 - Leg::NEAR_FORE.lead) * STRIDE
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEGS: [Leg; 4] = [Leg::NEAR_HIND, Leg::NEAR_FORE, Leg::FAR_HIND, Leg::FAR_FORE];

    #[test]
    fn two_paws_or_more_are_down_and_each_of_them_stays_in_a_print() {
        for millimetres in 1000..4000 {
            let paws = LEGS.map(|leg| leg.paw(millimetres as f32 / 1000.0));
            let down: Vec<&Paw> = paws.iter().filter(|paw| paw.swing == 0.0).collect();
            assert!(down.len() >= 2);
            let prints = || Leg::NEAR_FORE.prints().take(12).chain(Leg::FAR_FORE.prints().take(12));
            assert!(down.iter().all(|paw| prints().any(|(_, print)| (print - paw.along).abs() < 1e-4)));
        }
    }

    #[test]
    fn it_stops_on_three_legs() {
        let stop = with_a_forepaw_raised(7.3);
        assert_eq!(LEGS.map(|leg| leg.paw(stop).swing > 0.0), [false, true, false, false]);
    }
}
