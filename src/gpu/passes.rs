//! Render passes in a line each. All of them keep what they draw.

use wgpu::{Color, CommandEncoder, LoadOp, RenderPass, TextureView};

use super::view_of;

/// `load` says what its targets start with.
pub fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    targets: &[&TextureView],
    load: LoadOp<Color>,
) -> RenderPass<'a> {
    begin(encoder, label, targets, load, None)
}

/// A pass that draws over what its targets hold.
pub fn draw_over<'a>(encoder: &'a mut CommandEncoder, label: &str, targets: &[&wgpu::Texture]) -> RenderPass<'a> {
    let views: Vec<_> = targets.iter().copied().map(view_of).collect();
    begin_pass(encoder, label, &views.iter().collect::<Vec<_>>(), LoadOp::Load)
}

/// Its targets start clear, and `load` says what its depths start with.
pub fn begin_depth_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    targets: &[&TextureView],
    depths: &TextureView,
    load: LoadOp<f32>,
) -> RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    let depths = wgpu::RenderPassDepthStencilAttachment { view: depths, depth_ops, stencil_ops: None };
    begin(encoder, label, targets, LoadOp::Clear(Color::TRANSPARENT), Some(depths))
}

/// Sets how much of what is drawn next replaces what is there, for a pipeline that blends by the constant.
pub fn mix_in(pass: &mut RenderPass, share: f32) {
    let share = f64::from(share);
    pass.set_blend_constant(Color { r: share, g: share, b: share, a: share });
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    targets: &[&TextureView],
    load: LoadOp<Color>,
    depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment>,
) -> RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attach = |&view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
    let color_attachments = &targets.iter().map(attach).collect::<Vec<_>>();
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}

pub fn compute_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, label: &str) -> wgpu::ComputePass<'a> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes: None })
}

pub fn copy_whole(encoder: &mut CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture) {
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
}
