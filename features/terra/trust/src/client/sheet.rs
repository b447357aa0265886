//! The report sheet. There is one, wherever it was opened from.

use super::play;
use crate::{
    answer::Refusal,
    case::Category,
    link::{Ask, Complaint},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use realm_contracts::slots::{OpenReport, ReportedFrom};

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub report: OpenReport,
    pub category: Option<Category>,
    pub text: String,
    pub has_clip: bool,
    #[serde(default)]
    pub has_chat: bool,
    pub is_sent: bool,
    pub refusal: Option<Refusal>,
}

impl Sheet {
    pub fn open(report: &OpenReport, ctx: &mut Ctx) -> Self {
        ctx.send(Ask::Cut(report.target));
        play(|cues| &cues.open, ctx);
        let is_chat = report.from == ReportedFrom::Chat;
        let (report, category) = (report.clone(), is_chat.then_some(Category::Chat));
        Self {
            report,
            category,
            text: String::new(),
            has_clip: !is_chat,
            has_chat: is_chat,
            is_sent: false,
            refusal: None,
        }
    }

    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (WITH_CLIP, Action::Toggle(is_on)) => self.has_clip = *is_on,
            (WITH_CHAT, Action::Toggle(is_on)) => self.has_chat = *is_on,
            (SEND, Action::Click) | (TEXT, Action::Submit) => self.send(ctx),
            (id, Action::Click) if let Some(place) = number::<usize>(id, CATEGORY) => {
                self.category = Category::ALL.get(place).copied();
                self.has_chat |= self.category == Some(Category::Chat);
            }
            _ => {}
        }
    }

    fn send(&mut self, ctx: &mut Ctx) {
        let Some(category) = self.category.filter(|_| !self.is_sent) else { return };
        (self.is_sent, self.refusal) = (true, None);
        let of_match = if let ReportedFrom::Results(id) = &self.report.from { Some(id.clone()) } else { None };
        let (target, text, has_clip) = (self.report.target, self.text.clone(), self.has_clip);
        ctx.send(Ask::Report(Complaint { target, category, text, has_clip, has_chat: self.has_chat, of_match }));
    }
}
