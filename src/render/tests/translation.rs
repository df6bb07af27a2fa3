//! The shaders in the languages of DX12, Metal and OpenGL ES, into which wgpu translates them on other machines.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::layouts::{all_shaders, parse};

/// Gives the three sources of one entry point, with every switch set to `switches`.
fn translate(module: &naga::Module, entry: &naga::EntryPoint, switches: f64) -> anyhow::Result<[String; 3]> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module)?;
    let constants: PipelineConstants =
        module.overrides.iter().filter_map(|(_, switch)| Some((switch.name.clone()?, switches))).collect();
    let (module, info) = process_overrides(module, &info, Some((entry.stage, &entry.name)), &constants)?;
    let only = Some((entry.stage, entry.name.clone()));

    // What wgpu asks of FXC, the oldest compiler that it uses.
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let (mut for_dx12, pipeline) = (String::new(), hlsl::PipelineOptions { entry_point: only.clone() });
    let names = hlsl::Writer::new(&mut for_dx12, &options, &pipeline).write(&module, &info, None)?.entry_point_names;
    names.into_iter().try_for_each(|name| name.map(drop))?;

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let pipeline = msl::PipelineOptions { entry_point: only, ..Default::default() };
    let (for_metal, written) = msl::write_string(&module, &info, &options, &pipeline)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;

    let (mut for_gles, options) =
        (String::new(), glsl::Options { version: glsl::Version::new_gles(310), ..Default::default() });
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    glsl::Writer::new(&mut for_gles, &module, &info, &options, &pipeline, Default::default())?.write()?;
    Ok([for_dx12, for_metal, for_gles])
}

#[test]
fn every_shader_translates_to_hlsl_msl_and_glsl_es() {
    for shader in all_shaders() {
        let module = parse(shader);
        assert!(!module.entry_points.is_empty(), "{}", shader.name);
        for (entry, switches) in module.entry_points.iter().flat_map(|entry| [(entry, 0.0), (entry, 1.0)]) {
            let sources = translate(&module, entry, switches);
            let [for_dx12, for_metal, for_gles] =
                sources.unwrap_or_else(|error| panic!("{} {}: {error:?}", shader.name, entry.name));
            assert!(
                for_dx12.contains(&entry.name) && for_metal.contains(&entry.name) && for_gles.contains("void main()")
            );
        }
    }
}
