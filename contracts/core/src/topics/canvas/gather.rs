//! Turns a row of sprites that share an image into stamps, so that the image travels once.

use super::{Form, Image, Paint, Shape, Stamp};

/// Puts `more` in front of `shapes`.
#[inline]
pub(super) fn gather(shapes: &mut Vec<Shape>, more: impl IntoIterator<Item = Shape>) {
    let more = more.into_iter();
    shapes.reserve(more.size_hint().0.min(MOST_RESERVED));
    more.for_each(|shape| {
        let is_sprite = matches!(shape.form, Form::Sprite { .. });
        if !(is_sprite && shapes.last_mut().is_some_and(|last| join(last, &shape))) {
            shapes.push(shape);
        }
    });
}

/// A longer list is likely to be sprites, which will need no room.
const MOST_RESERVED: usize = 1024;

#[inline]
fn as_stamp(shape: &Shape) -> Option<(&Image, Stamp)> {
    let (Form::Sprite { image, at, size }, Paint::Solid(tint)) = (&shape.form, shape.paint) else { return None };
    Some((image, Stamp::new([at[0] + size[0] / 2.0, at[1] + size[1] / 2.0], *size).tint(tint)))
}

/// Makes `next` a part of `last`, if that would look the same.
#[inline]
fn join(last: &mut Shape, next: &Shape) -> bool {
    let Some((image, stamp)) = as_stamp(next).filter(|_| (last.glow, last.additive) == (next.glow, next.additive))
    else {
        return false;
    };
    if let Some((_, first)) = as_stamp(last).filter(|(own, _)| *own == image) {
        (last.form, last.paint) = (Form::Stamps { image: image.clone(), stamps: vec![first] }, Paint::default());
    }
    match &mut last.form {
        Form::Stamps { image: own, stamps } if own == image && last.paint == Paint::default() => stamps.push(stamp),
        _ => return false,
    }
    true
}

#[cfg(test)]
mod tests {
    use crate::topics::canvas::{Canvas, Color, Image, Shape, Stamp};

    fn image(name: &str) -> Image {
        Image::File(name.into())
    }

    fn sprite(name: &str) -> Shape {
        Shape::sprite(image(name), [10.0, 20.0], [4.0, -6.0])
    }

    #[test]
    fn sprites_in_a_row_become_stamps_with_their_own_tints() {
        let canvas = Canvas::new([99.0; 2]).with([sprite("a").color(Color::BLACK), sprite("a"), sprite("a")]);
        let stamp = Stamp::new([12.0, 17.0], [4.0, -6.0]);
        assert_eq!(canvas.shapes, [Shape::stamps(image("a"), [stamp.tint(Color::BLACK), stamp, stamp])]);
    }

    #[test]
    fn what_would_look_different_stays_apart() {
        let others = [
            sprite("b"),
            sprite("a").glow(2.0),
            sprite("a").additive(),
            sprite("a").vertical(Color::WHITE, Color::BLACK),
            Shape::stamps(image("a"), []).color(Color::BLACK),
            Shape::circle([0.0; 2], 1.0),
        ];
        for other in others {
            let shapes = [sprite("a"), other, sprite("a")];
            assert_eq!(Canvas::new([99.0; 2]).with(shapes.clone()).shapes, shapes);
        }
    }
}
