//! Opens a glTF file and the buffers and images that it points to, and checks that its data lies within them.

use crate::{
    assets::Assets,
    bounds::{head, spend},
    scene::{Image, geometry::MAX_INDICES},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use gltf::{Document, Gltf, buffer, image};
use percent_encoding::percent_decode_str;
use std::{collections::BTreeMap, rc::Rc};

/// For its buffers and its decoded images together.
const MAX_BYTES: usize = 256 << 20;

pub struct File<'a> {
    pub document: Document,
    buffers: Vec<Vec<u8>>,
    path: &'a str,
    assets: Assets<'a>,
}

/// The images that have been decoded, by their number in the file.
pub type Images = BTreeMap<usize, Rc<Image>>;

impl<'a> File<'a> {
    pub fn open(path: &'a str, assets: Assets<'a>) -> Result<Self, String> {
        let Gltf { document, mut blob } = Gltf::from_slice(&assets(path)?).map_err(|error| match error {
            gltf::Error::Deserialize(error) => format!("it is not glTF 2: {error}"),
            gltf::Error::Binary(error) => format!("it is cut short or damaged: {error}"),
            error => error.to_string(),
        })?;
        let (mut file, mut bytes_left) = (Self { document, buffers: Vec::new(), path, assets }, MAX_BYTES);
        for buffer in file.document.buffers() {
            let bytes = match buffer.source() {
                buffer::Source::Bin => blob.take().ok_or("its binary chunk is missing")?,
                buffer::Source::Uri(uri) => file.fetch(uri)?,
            };
            if !spend(&mut bytes_left, bytes.len()) {
                return Err("its buffers are over 256 MiB".to_owned());
            }
            file.buffers.push(bytes);
        }
        for accessor in file.document.accessors() {
            let (number, count) = (accessor.index(), accessor.count());
            if !(1..=MAX_INDICES).contains(&count) {
                return Err(format!("accessor {number} has {count} items"));
            }
            let Some(view) = accessor.view() else { continue };
            let needed = (count - 1) * view.stride().unwrap_or(accessor.size()) + accessor.size();
            if file.view(&view)?.len() < needed.saturating_add(accessor.offset()) {
                return Err(format!("accessor {number} runs past the end of its buffer view"));
            }
        }
        Ok(file)
    }

    pub fn buffer(&self, buffer: &gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    fn view(&self, view: &buffer::View) -> Result<&[u8], String> {
        let bytes = self.buffer(&view.buffer()).and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
        bytes.ok_or_else(|| format!("buffer view {} runs past the end of its buffer", view.index()))
    }

    pub fn image(&self, image: &gltf::Image, images: &mut Images) -> Result<Rc<Image>, String> {
        if let Some(known) = images.get(&image.index()) {
            return Ok(known.clone());
        }
        if images.values().map(|image| image.bytes()).sum::<usize>() > MAX_BYTES {
            return Err("its images are over 256 MiB".to_owned());
        }
        let decoded = match image.source() {
            image::Source::View { view, .. } => Image::decode(self.view(&view)?),
            image::Source::Uri { uri, .. } => Image::decode(&self.fetch(uri)?),
        };
        let decoded = Rc::new(decoded.map_err(|why| format!("image {}: {why}", image.index()))?);
        images.insert(image.index(), decoded.clone());
        Ok(decoded)
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, text)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            return BASE64_STANDARD.decode(text).map_err(|error| format!("its embedded data is not base64: {error}"));
        }
        let path = beside(self.path, uri).ok_or_else(|| format!("{:?} is outside content/", head(uri, 100)))?;
        (self.assets)(&path).map_err(|why| format!("{}: {why}", head(&path, 200)))
    }
}

/// Where a relative URI in `file` leads, unless that is out of `content/`.
fn beside(file: &str, uri: &str) -> Option<String> {
    let (relative, mut path) = (percent_decode_str(uri).decode_utf8_lossy(), Vec::from_iter(file.split('/')));
    path.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = path.pop()?,
            _ if part.is_empty() || part.contains([':', '\\']) => return None,
            _ => path.push(part),
        }
    }
    Some(path.join("/"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_model_reaches_its_neighbours_and_nothing_outside_content() {
        let beside = |uri| super::beside("guns/models/rifle.gltf", uri);
        assert_eq!(beside("./rifle%20body.bin").as_deref(), Some("guns/models/rifle body.bin"));
        assert_eq!(beside("../skins/100%.png").as_deref(), Some("guns/skins/100%.png"));
        for outside in ["../../../a.bin", "%2e%2e/%2e%2e/%2e%2e/a.bin", "/a.bin", "file:///a.bin", "..\\a.bin"] {
            assert_eq!(beside(outside), None, "{outside}");
        }
    }
}
