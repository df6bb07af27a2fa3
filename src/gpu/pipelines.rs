//! Pipelines, compiled when first asked for and then shared by everything on the device.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::PoisonError;

use wgpu::{BindingResource, TextureFormat};

use super::Gpu;
use super::shader::{Interface, Shader};

#[derive(Default)]
pub(super) struct CompiledPipelines {
    computes: HashMap<ShaderKey, Compiled<wgpu::ComputePipeline>>,
    draws: HashMap<(ShaderKey, TextureFormat, String), Compiled<wgpu::RenderPipeline>>,
}

/// A shader's file and its flags.
type ShaderKey = (&'static str, &'static [&'static str]);
/// A pipeline, and the names and numbers of the resources that it uses.
type Compiled<Pipeline> = (Pipeline, Vec<(String, u32)>);

/// Resources by their names in WGSL. Those that the shader does not use are left out.
pub type Bindings<'a> = &'a [(&'static str, BindingResource<'a>)];

/// A compute pipeline with its resources.
#[derive(Clone)]
pub struct Compute {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
}

impl Compute {
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, across: u32, down: u32) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(across, down, 1);
    }
}

/// A render pipeline with its resources.
#[derive(Clone)]
pub struct Draw {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl Draw {
    pub fn set(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
    }

    pub fn fill_target(&self, pass: &mut wgpu::RenderPass) {
        self.set(pass);
        pass.draw(0..3, 0..1);
    }
}

/// A colour attachment. Without a format it takes that of the frame.
pub struct Target {
    pub format: Option<TextureFormat>,
    pub blend: Option<wgpu::BlendState>,
}

/// All that makes a render pipeline, but for the frame's format.
pub struct DrawSpec {
    pub shader: Shader,
    pub topology: wgpu::PrimitiveTopology,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub targets: &'static [Target],
    pub depth: Option<Depth>,
}

/// A depth attachment. What passes its test is written to it.
pub struct Depth {
    pub format: TextureFormat,
    pub passes_if: wgpu::CompareFunction,
}

impl Gpu {
    pub fn compute(&self, shader: &Shader, bindings: Bindings) -> Compute {
        let create = |module: &wgpu::ShaderModule, _: &Interface| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.file),
                layout: None,
                module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        };
        let (pipeline, used) = self.compiled(|cache| &mut cache.computes, (shader.file, shader.flags), shader, create);
        Compute { group: self.group(shader, &pipeline.get_bind_group_layout(0), bindings, &used), pipeline }
    }

    pub fn draw(&self, spec: &DrawSpec, frame: TextureFormat, bindings: Bindings) -> Draw {
        self.draw_with(spec, &[], frame, bindings)
    }

    /// With values for the shader's `override` constants. Those that it does not declare are left out.
    pub fn draw_with(
        &self,
        spec: &DrawSpec,
        constants: &[(&str, f64)],
        frame: TextureFormat,
        bindings: Bindings,
    ) -> Draw {
        let create = |module: &wgpu::ShaderModule, interface: &Interface| {
            let is_declared = |(name, _): &(&str, f64)| interface.overrides.iter().any(|known| known == name);
            let constants = &constants.iter().copied().filter(is_declared).collect::<Vec<_>>();
            let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            let state = |target: &Target| wgpu::ColorTargetState {
                blend: target.blend,
                ..target.format.unwrap_or(frame).into()
            };
            let targets = &spec.targets.iter().map(state).map(Some).collect::<Vec<_>>();
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(spec.shader.file),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: options(),
                    buffers: spec.buffers,
                },
                primitive: wgpu::PrimitiveState { topology: spec.topology, ..Default::default() },
                depth_stencil: spec.depth.as_ref().map(|depth| wgpu::DepthStencilState {
                    format: depth.format,
                    depth_write_enabled: Some(depth.passes_if != wgpu::CompareFunction::Equal),
                    depth_compare: Some(depth.passes_if),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: options(),
                    targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let key = ((spec.shader.file, spec.shader.flags), frame, format!("{constants:?}"));
        let (pipeline, used) = self.compiled(|cache| &mut cache.draws, key, &spec.shader, create);
        Draw { group: self.group(&spec.shader, &pipeline.get_bind_group_layout(0), bindings, &used), pipeline }
    }

    /// The cache is not locked while a pipeline compiles, so that a slow one holds up no frame on another thread.
    fn compiled<Key: Eq + Hash, Pipeline: Clone>(
        &self,
        shelf: fn(&mut CompiledPipelines) -> &mut HashMap<Key, Compiled<Pipeline>>,
        key: Key,
        shader: &Shader,
        create: impl FnOnce(&wgpu::ShaderModule, &Interface) -> Pipeline,
    ) -> Compiled<Pipeline> {
        let known = shelf(&mut self.cache()).get(&key).cloned();
        known.unwrap_or_else(|| {
            let linked = shader.link();
            // wgpu reports a bad shader too, but without its file.
            let interface = linked.interface().inspect_err(|error| log::error!("{error}")).unwrap_or_default();
            let source = wgpu::ShaderSource::Wgsl(linked.source.into());
            let module =
                self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.file), source });
            let compiled = (create(&module, &interface), interface.bindings);
            shelf(&mut self.cache()).entry(key).or_insert(compiled).clone()
        })
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, CompiledPipelines> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn group(
        &self,
        shader: &Shader,
        layout: &wgpu::BindGroupLayout,
        bindings: Bindings,
        used: &[(String, u32)],
    ) -> wgpu::BindGroup {
        let entry = |(name, binding): &(String, u32)| {
            let given = bindings.iter().find(|(given, _)| given == name);
            if given.is_none() {
                log::error!("shaders/{}.wgsl is given no `{name}`", shader.file);
            }
            given.map(|(_, resource)| wgpu::BindGroupEntry { binding: *binding, resource: resource.clone() })
        };
        let entries: Vec<_> = used.iter().filter_map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(shader.file),
            layout,
            entries: &entries,
        })
    }
}
