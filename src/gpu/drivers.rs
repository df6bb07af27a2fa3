//! Finds an adapter that works. Each graphics API is loaded only once those before it have had nothing to offer.

use std::cell::OnceCell;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use wgpu::{AdapterInfo, Backends, DeviceType, rwh};

use super::ranking::{Ranking, is_called, name_of};
use super::{Gpu, on_one_line, survive};

/// The platform's own first. Where DX12 exists, the others can leave a display's HDR switched off.
const APIS: [Backends; 4] = [Backends::METAL, Backends::DX12, Backends::VULKAN, Backends::GL];

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or Mesa's software one (mesa-vulkan-drivers on Debian and Ubuntu)"
} else {
    "Update your graphics driver"
};

const NO_SURFACE: &str = "it cannot draw in this window";

/// What a surface can be made for.
pub trait Window: rwh::HasWindowHandle + rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static {}

impl<T: rwh::HasWindowHandle + rwh::HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static> Window for T {}

/// Each window needs its own: on GL an instance has one context, which a window that is hidden would keep locked.
#[derive(Default)]
pub struct Drivers {
    window: Option<Arc<dyn Window>>,
    instances: [OnceCell<wgpu::Instance>; APIS.len()],
    /// Made ahead, for the first of the APIs.
    early_surface: Option<wgpu::Surface<'static>>,
    /// Adapters that opened and then could not draw.
    failed: Vec<GivenUp>,
    /// Adapters that failed only after they had shown that they work.
    kept: Vec<AdapterInfo>,
}

struct GivenUp {
    adapter: AdapterInfo,
    cause: String,
    /// Whether it would do if there is no other.
    is_last_resort: bool,
}

impl Drivers {
    /// Call it on the main thread.
    pub fn for_window(window: Arc<dyn Window>) -> Self {
        let mut drivers = Self { window: Some(window.clone()), ..Self::default() };
        if cfg!(target_os = "macos") {
            // No other thread may make a surface there.
            drivers.early_surface = drivers.instance(0).create_surface(window).ok();
        }
        drivers
    }

    /// Passes over this device's adapter from now on, unless that is kept. True if it does.
    pub fn give_up_on(&mut self, gpu: &Gpu, error: &anyhow::Error) -> bool {
        let (adapter, cause) = (gpu.adapter.get_info(), on_one_line(error));
        self.failed.retain(|earlier| earlier.adapter != adapter);
        self.kept.retain(|earlier| *earlier != adapter);
        if gpu.health.is_kept() {
            self.kept.push(adapter);
            return false;
        }
        log::warn!("giving up on {}: {cause}", gpu.name());
        self.failed.push(GivenUp { adapter, cause, is_last_resort: gpu.health.has_failed_in_part() });
        true
    }

    /// Gives every adapter another chance.
    pub fn forgive(&mut self) {
        self.failed.clear();
    }

    /// Does some work with no window, on one adapter after another until it is not the adapter that fails.
    pub fn work<T>(
        &mut self,
        named: Option<&str>,
        mut work: impl FnMut(&Gpu) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        loop {
            let gpu = self.open(named)?;
            let outcome = survive(|| Ok(work(&gpu))).and_then(|outcome| gpu.check().map(|()| outcome));
            match outcome {
                Ok(outcome) => return outcome.inspect(|_| gpu.keep()),
                Err(error) if !self.give_up_on(&gpu, &error) => return Err(error),
                Err(_) => {}
            }
        }
    }

    /// Best first. `named` is `display.adapter`.
    pub fn adapters<'a>(&'a self, named: Option<&'a str>) -> impl Iterator<Item = (usize, wgpu::Adapter)> + 'a {
        let turn_of = move |adapter: &AdapterInfo| match adapter.device_type {
            _ if named.is_some_and(|name| is_called(adapter, name)) => Turn::Named,
            DeviceType::Cpu => Turn::Software,
            _ => Turn::Hardware,
        };
        let turns = named.map(|_| Turn::Named).into_iter().chain([Turn::Hardware, Turn::Software]);
        turns.flat_map(|turn| (0..APIS.len()).map(move |api| (turn, api))).flat_map(move |(turn, api)| {
            let mut adapters = pollster::block_on(self.instance(api).enumerate_adapters(APIS[api]));
            adapters.retain(|adapter| turn_of(&adapter.get_info()) == turn);
            if adapters.len() > 1 {
                let ranking = Ranking::of_this_machine();
                adapters.sort_by_key(|adapter| ranking.key(&adapter.get_info()));
            }
            adapters.into_iter().map(move |adapter| (api, adapter))
        })
    }

    /// A device that need not draw in the window.
    pub fn open(&self, named: Option<&str>) -> anyhow::Result<Gpu> {
        self.first_that_works(named, |_, adapter| Ok((pollster::block_on(Gpu::open_on(adapter))?, ())))
            .map(|(gpu, ())| gpu)
    }

    pub fn open_with_surface(&mut self, named: Option<&str>) -> anyhow::Result<(Gpu, wgpu::Surface<'static>)> {
        let (window, mut early) = (self.window.clone().context("there is no window")?, self.early_surface.take());
        self.first_that_works(named, |instance, adapter| {
            let surface = early.take().or_else(|| instance.create_surface(window.clone()).ok());
            let surface = surface.filter(|surface| adapter.is_surface_supported(surface));
            let surface = surface.context(NO_SURFACE)?;
            Ok((pollster::block_on(Gpu::open_on(adapter))?, surface))
        })
    }

    /// For another window on the same display.
    pub fn surface_for(&self, gpu: &Gpu, window: Arc<dyn Window>) -> anyhow::Result<wgpu::Surface<'static>> {
        let api = APIS.iter().position(|&api| api == gpu.adapter.get_info().backend.into());
        let surface = api.and_then(|api| self.instance(api).create_surface(window).ok());
        surface.filter(|surface| gpu.adapter.is_surface_supported(surface)).context(NO_SURFACE)
    }

    fn first_that_works<T>(
        &self,
        named: Option<&str>,
        mut open: impl FnMut(&wgpu::Instance, wgpu::Adapter) -> anyhow::Result<(Gpu, T)>,
    ) -> anyhow::Result<(Gpu, T)> {
        let mut refusals = String::new();
        let is_last_resort = |(_, adapter): &(usize, wgpu::Adapter)| {
            self.given_up(&adapter.get_info()).is_some_and(|given_up| given_up.is_last_resort)
        };
        let first_choices = self.adapters(named).filter(|found| !is_last_resort(found));
        for (api, adapter) in first_choices.chain(self.adapters(named).filter(is_last_resort)) {
            let info = adapter.get_info();
            let given_up = self.given_up(&info);
            let opening = match given_up.filter(|given_up| !given_up.is_last_resort) {
                Some(given_up) => Err(anyhow!("{}", given_up.cause)),
                None => survive(|| open(self.instance(api), adapter)),
            };
            match opening {
                Ok(opened) => {
                    if given_up.is_some() || self.kept.contains(&info) {
                        opened.0.keep();
                    }
                    if let Some(name) = named.filter(|name| !is_called(&info, name)) {
                        log::warn!("display.adapter: none called \"{name}\" works, so {} draws", name_of(&info));
                    }
                    return Ok(opened);
                }
                Err(cause) => refusals += &format!("; {}: {cause}", info.name),
            }
        }
        bail!("found no usable graphics adapter{refusals}. {ADVICE}")
    }

    fn given_up(&self, adapter: &AdapterInfo) -> Option<&GivenUp> {
        self.failed.iter().find(|given_up| given_up.adapter == *adapter)
    }

    /// It has no adapters if the system lacks the API, or if `WGPU_BACKEND` leaves it out.
    fn instance(&self, api: usize) -> &wgpu::Instance {
        self.instances[api].get_or_init(|| {
            let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            // GL can only present if it is given the display.
            descriptor.display = self.window.clone().map(|window| Box::new(window) as _);
            // Debug builds would otherwise behave, and cost, differently from released ones.
            descriptor.flags = wgpu::InstanceFlags::empty();
            let mut descriptor = descriptor.with_env();
            descriptor.backends &= APIS[api];
            wgpu::Instance::new(descriptor)
        })
    }
}

/// Each kind of adapter is sought in every API before the next kind is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Named,
    Hardware,
    Software,
}
