//! Meshes, which the host builds once and knows again by a hash of their source.

use super::{Color, Part};
use crate::{
    Data,
    schema::{Type, Types},
    topics::Frame,
};
use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};
use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// What a [`Mesh`] is made from, and how content writes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Source {
    /// Primitives.
    Parts(Vec<Part>),
    /// Any triangles.
    Triangles(Triangles),
    /// A `.glb` or `.gltf` file.
    Model {
        /// Its path under `content/`.
        file: String,
        /// The name of one node to show, with its children, in place of the whole scene.
        #[serde(default)]
        node: Option<String>,
    },
}

/// Triangles whose corners go anticlockwise, seen from the front. All but `positions` may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Triangles {
    /// Each vertex's place.
    pub positions: Vec<Vec3>,
    /// Each vertex's normal. With none, faces are flat.
    pub normals: Vec<Vec3>,
    /// Each vertex's place on the texture.
    pub uvs: Vec<[f32; 2]>,
    /// Each vertex's colour.
    pub colors: Vec<Color>,
    /// Three vertices for each triangle. With none, the vertices are taken in order.
    pub indices: Vec<u32>,
}

/// A [`Source`], encoded and hashed. Make it once, in content or a [cache](crate::Cache): it is cheap to
/// clone and to send.
#[derive(Clone)]
pub struct Mesh(Arc<Encoded>);

struct Encoded {
    key: u64,
    /// Empty when the host is known to have it.
    bytes: Vec<u8>,
    /// The last [`Frame::mesh_lease`] in which [`Mesh::kept`] was called.
    shown_in: AtomicU64,
}

impl Mesh {
    /// A mesh of any kind.
    pub fn new(source: &Source) -> Self {
        let bytes = postcard::to_stdvec(source).expect("a mesh is plain data");
        let key = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |key, &byte| {
            (key ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        });
        Self::encoded(key, bytes)
    }

    fn encoded(key: u64, bytes: Vec<u8>) -> Self {
        Self(Arc::new(Encoded { key, bytes, shown_in: AtomicU64::new(0) }))
    }

    /// Primitives, joined into one mesh.
    pub fn parts(parts: impl IntoIterator<Item = Part>) -> Self {
        Self::new(&Source::Parts(parts.into_iter().collect()))
    }

    /// Any triangles.
    pub fn triangles(triangles: Triangles) -> Self {
        Self::new(&Source::Triangles(triangles))
    }

    /// A glTF file under `content/`.
    pub fn model(file: impl Into<String>) -> Self {
        Self::new(&Source::Model { file: file.into(), node: None })
    }

    /// One named node of a glTF file, with its children.
    pub fn node(file: impl Into<String>, node: impl Into<String>) -> Self {
        Self::new(&Source::Model { file: file.into(), node: Some(node.into()) })
    }

    /// The hash of its source.
    pub fn key(&self) -> u64 {
        self.0.key
    }

    /// What it is made from, unless this is only its key.
    pub fn source(&self) -> Option<Source> {
        postcard::from_bytes(&self.0.bytes).ok()
    }

    /// The mesh to show in this frame: its key alone, if the host still has the rest.
    ///
    /// It saves copying a mesh of many thousands of triangles. Show what it returns.
    #[must_use]
    pub fn kept(&self, frame: &Frame) -> Self {
        let last = self.0.shown_in.swap(frame.mesh_lease, Relaxed);
        let held = last != 0 && matches!(frame.mesh_lease.checked_sub(last), Some(0 | 1));
        if held { Self::encoded(self.0.key, Vec::new()) } else { self.clone() }
    }
}

impl Default for Mesh {
    fn default() -> Self {
        Self::parts([])
    }
}

impl From<Part> for Mesh {
    fn from(part: Part) -> Self {
        Self::parts([part])
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Mesh({:016x})", self.key())
    }
}

impl Data for Mesh {
    fn describe(types: &mut Types) -> Type {
        <(u64, Vec<u8>)>::describe(types)
    }
}

impl Serialize for Mesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable().then(|| self.source()).flatten() {
            Some(source) => source.serialize(serializer),
            None => (self.0.key, Bytes::new(&self.0.bytes)).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Mesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Source::deserialize(deserializer).map(|source| Self::new(&source))
        } else {
            <(u64, ByteBuf)>::deserialize(deserializer).map(|(key, bytes)| Self::encoded(key, bytes.into_vec()))
        }
    }
}
