//! The shaders in the languages of DX12, Metal and OpenGL ES, into which wgpu translates them on other machines.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::layouts::{all_shaders, parse};

/// One entry point, in each language.
struct Translation {
    for_dx12: String,
    /// What it is called there.
    dx12_name: String,
    for_metal: String,
    for_gles: String,
}

/// What wgpu asks of FXC, the oldest compiler that it uses.
fn for_fxc(module: &naga::Module) -> hlsl::Options {
    const SPARE_REGISTER: u32 = 100;
    let register = |register| hlsl::BindTarget { register, ..Default::default() };
    let bindings = module.global_variables.iter().filter_map(|(_, variable)| variable.binding);
    hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        fake_missing_bindings: false,
        special_constants_binding: Some(register(SPARE_REGISTER)),
        binding_map: bindings.map(|binding| (binding, register(binding.binding))).collect(),
        sampler_buffer_binding_map: [(hlsl::SamplerIndexBufferKey { group: 0 }, register(SPARE_REGISTER))].into(),
        ..Default::default()
    }
}

/// With every switch set to `switches`.
fn translate(module: &naga::Module, entry: &naga::EntryPoint, switches: f64) -> anyhow::Result<Translation> {
    let fragment = module.entry_points.iter().find(|entry| entry.stage == naga::ShaderStage::Fragment);
    let fragment = fragment.filter(|_| entry.stage == naga::ShaderStage::Vertex);
    let fragment = fragment.and_then(|fragment| hlsl::FragmentEntryPoint::new(module, &fragment.name));
    let options = for_fxc(module);
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module)?;
    let constants: PipelineConstants =
        module.overrides.iter().filter_map(|(_, switch)| Some((switch.name.clone()?, switches))).collect();
    let (module, info) = process_overrides(module, &info, Some((entry.stage, &entry.name)), &constants)?;
    let only = Some((entry.stage, entry.name.clone()));

    let (mut for_dx12, pipeline) = (String::new(), hlsl::PipelineOptions { entry_point: only.clone() });
    let mut written = hlsl::Writer::new(&mut for_dx12, &options, &pipeline).write(&module, &info, fragment.as_ref())?;
    let dx12_name = written.entry_point_names.remove(0)?;

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let pipeline = msl::PipelineOptions { entry_point: only, ..Default::default() };
    let (for_metal, written) = msl::write_string(&module, &info, &options, &pipeline)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

    let (mut for_gles, options) =
        (String::new(), glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() });
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    glsl::Writer::new(&mut for_gles, &module, &info, &options, &pipeline, Default::default())?.write()?;
    Ok(Translation { for_dx12, dx12_name, for_metal, for_gles })
}

/// `scripts/test-cross` sets `SNOWHILL_HLSL` to a folder, and compiles what this writes there.
#[test]
fn every_shader_translates_to_hlsl_msl_and_glsl_es() {
    for shader in all_shaders() {
        let module = parse(shader);
        assert!(!module.entry_points.is_empty(), "{}", shader.file);
        for (entry, switches) in module.entry_points.iter().flat_map(|entry| [(entry, 0.0), (entry, 1.0)]) {
            let sources = translate(&module, entry, switches);
            let Translation { for_dx12, dx12_name, for_metal, for_gles } =
                sources.unwrap_or_else(|error| panic!("{} {}: {error:?}", shader.file, entry.name));
            assert!(
                for_dx12.contains(&entry.name) && for_metal.contains(&entry.name) && for_gles.contains("void main()")
            );
            if let Some(folder) =
                std::env::var_os("SNOWHILL_HLSL").filter(|_| switches > 0.0 || !module.overrides.is_empty())
            {
                let name = format!(
                    "{}.{switches}.{:?}.{dx12_name}.hlsl",
                    [&[shader.file], shader.flags].concat().join("-").replace('/', "-"),
                    entry.stage
                );
                std::fs::write(std::path::Path::new(&folder).join(name), for_dx12).unwrap();
            }
        }
    }
}
