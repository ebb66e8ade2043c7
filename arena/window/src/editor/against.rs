//! The choice of opponents that Score and Tune share: a button that names them, and a list that it opens.

use corelife_studio::editor::Editor;
use corelife_studio::editor::contest::{Against, Offer};
use corelife_text::{distinct_names, printable, shortened};
use corelife_vm::Settings;
use corelife_warriors::Entrant;
use egui::{RichText, Ui, vec2};

use crate::{dialog, theme};

const ROW_HEIGHT: f32 = 22.0;
const LONGEST_NAME: usize = 24;

/// A button's name, and which offers it chooses.
type Group = (&'static str, fn(&Offer) -> bool);
const GROUPS: [Group; 4] = [
    ("Built-ins", |offer| offer.is_usual),
    ("Strong", |offer| offer.is_strong),
    ("In the battle", |offer| offer.is_in_battle),
    ("None", |_| false),
];

/// What the list shows while it is open, and what that was made from.
struct Listing {
    offers: Vec<Offer>,
    settings: Settings,
    sources_in_battle: Vec<String>,
}

#[derive(Default)]
pub(super) struct AgainstList {
    choice: Against,
    /// Whether the choice was made for an earlier draft, and has yet to be checked against this one's offers.
    is_carried_over: bool,
    is_for_lesson: bool,
    is_open: bool,
    listing: Option<Listing>,
}

impl AgainstList {
    pub fn choice(&self) -> &Against {
        &self.choice
    }

    /// The choice to keep for later drafts, which a lesson's is not.
    pub fn lasting_choice(&self) -> Option<&Against> {
        (!self.is_for_lesson).then_some(&self.choice)
    }

    pub fn carry_over(&mut self, earlier: Against) {
        *self = Self { choice: earlier, is_carried_over: true, ..Self::default() };
    }

    pub fn choose_for_lesson(&mut self, opponents: &[Entrant]) {
        let choice = Against { opponents: Some(opponents.iter().map(Into::into).collect()), ..Against::default() };
        *self = Self { choice, is_for_lesson: true, ..Self::default() };
    }

    /// Call it before the choice is used, once the draft has its battle.
    pub fn check_carried_over(&mut self, editor: &Editor, in_battle: &[&Entrant]) {
        if std::mem::take(&mut self.is_carried_over) {
            self.choice = self.choice.limited_to(&editor.offers(in_battle, &Against::default()));
        }
    }

    /// Makes room for the results of the choice, and returns it.
    pub fn close(&mut self) -> &Against {
        self.is_open = false;
        &self.choice
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, in_battle: &[&Entrant]) {
        let arrow = if self.is_open { '⏷' } else { '⏵' };
        let heading = theme::readable(&printable(&format!("{arrow}  Against {}", self.choice.in_words())));
        self.is_open ^= dialog::row(ui, 28.0, RichText::new(heading)).on_hover_text("Choose the opponents").clicked();
        let settings = editor.draft.settings();
        let sources = || in_battle.iter().map(|entrant| &entrant.source);
        self.listing.take_if(|old| !self.is_open || old.settings != *settings || !sources().eq(&old.sources_in_battle));
        if self.is_open {
            let listing = self.listing.get_or_insert_with(|| Listing {
                offers: editor.offers(in_battle, &self.choice),
                settings: settings.clone(),
                sources_in_battle: sources().cloned().collect(),
            });
            dialog::well().show(ui, |ui| list(ui, &mut self.choice, &listing.offers));
        }
    }
}

fn list(ui: &mut Ui, choice: &mut Against, offers: &[Offer]) {
    ui.set_min_width(ui.available_width());
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal_wrapped(|ui| {
        for (name, is_wanted) in GROUPS {
            let has_any = name == "None" || offers.iter().any(is_wanted);
            if has_any && ui.button(name).clicked() {
                choice.choose(offers, is_wanted);
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        let names = distinct_names(offers.iter().map(|offer| offer.warrior.name.as_str()));
        for (offer, name) in offers.iter().zip(names) {
            let name = RichText::new(theme::readable(&shortened(&printable(&name), LONGEST_NAME))).size(13.0);
            if ui.selectable_label(choice.has(offer), name).clicked() {
                let before = choice.clone();
                choice.choose(offers, |other| before.has(other) != std::ptr::eq(other, offer));
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label(theme::note("Warriors in a battle"));
        for seats in [2, 3, 4, 6, 8] {
            let meaning = if seats == 2 { "Duels".into() } else { format!("Melees of {seats}") };
            let button = ui.selectable_value(&mut choice.melee, seats, seats.to_string());
            crate::focus::named(button, &meaning).on_hover_text(meaning);
        }
    });
}
