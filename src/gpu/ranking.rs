//! Which of a machine's adapters to try first.

use wgpu::{AdapterInfo, DeviceType, PowerPreference};

use super::cards::PciCard;

pub struct Ranking {
    /// Those with a monitor. Another card may draw only a black window.
    pub displaying: Vec<PciCard>,
    pub power: PowerPreference,
}

impl Ranking {
    /// `WGPU_POWER_PREF` gives the wish for power.
    pub fn of_this_machine() -> Self {
        Self { displaying: super::cards::displaying(), power: PowerPreference::from_env().unwrap_or_default() }
    }

    /// Lowest first: hardware, then what was wished for, then what drives a display, then what needs least power.
    pub fn key(&self, adapter: &AdapterInfo) -> [bool; 4] {
        let is_integrated = adapter.device_type == DeviceType::IntegratedGpu;
        let is_wished_for = match self.power {
            PowerPreference::None => true,
            PowerPreference::LowPower => is_integrated,
            PowerPreference::HighPerformance => adapter.device_type == DeviceType::DiscreteGpu,
        };
        let is_displaying = self.displaying.contains(&PciCard { vendor: adapter.vendor, device: adapter.device });
        [adapter.device_type == DeviceType::Cpu, !is_wished_for, !is_displaying, !is_integrated]
    }
}

/// The adapter's name and backend.
pub fn name_of(adapter: &AdapterInfo) -> String {
    format!("{} ({:?})", adapter.name, adapter.backend)
}

/// Whether `display.adapter` means this one.
pub fn is_called(adapter: &AdapterInfo, wanted: &str) -> bool {
    let as_doctor_lists_it = format!("{} ({:?}, {:?})", adapter.name, adapter.backend, adapter.device_type);
    [name_of(adapter), as_doctor_lists_it].iter().any(|name| name.to_lowercase().contains(&wanted.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const INTEL: PciCard = PciCard { vendor: 0x8086, device: 0x4680 };
    const NVIDIA: PciCard = PciCard { vendor: 0x10de, device: 0x2684 };

    fn adapter(name: &str, PciCard { vendor, device }: PciCard, kind: DeviceType) -> AdapterInfo {
        AdapterInfo { name: name.into(), vendor, device, ..AdapterInfo::new(kind, wgpu::Backend::Vulkan) }
    }

    #[test]
    fn the_card_with_the_monitor_comes_first_unless_power_is_wished_for() {
        let adapters = [
            adapter("llvmpipe", PciCard { vendor: 0x10005, device: 0 }, DeviceType::Cpu),
            adapter("NVIDIA", NVIDIA, DeviceType::DiscreteGpu),
            adapter("Intel", INTEL, DeviceType::IntegratedGpu),
        ];
        for (displaying, power, first) in [
            (vec![NVIDIA], PowerPreference::None, "NVIDIA"),
            (vec![INTEL], PowerPreference::None, "Intel"),
            (vec![NVIDIA, INTEL], PowerPreference::None, "Intel"),
            (vec![], PowerPreference::None, "Intel"),
            (vec![INTEL], PowerPreference::HighPerformance, "NVIDIA"),
            (vec![NVIDIA], PowerPreference::LowPower, "Intel"),
        ] {
            let (ranking, mut ranked) = (Ranking { displaying, power }, adapters.clone());
            ranked.sort_by_key(|adapter| ranking.key(adapter));
            assert_eq!([ranked[0].name.as_str(), ranked[2].name.as_str()], [first, "llvmpipe"]);
        }
    }

    #[test]
    fn any_part_of_a_name_will_do() {
        let card = adapter("NVIDIA GeForce RTX 4090", NVIDIA, DeviceType::DiscreteGpu);
        assert_eq!(["nvidia", "4090 (vulkan)", "4090 (gl)"].map(|name| is_called(&card, name)), [true, true, false]);
    }
}
