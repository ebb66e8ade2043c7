//! Links into and out of the window, and sending a draft to a hill.

use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{DEFAULT_SITE, Link, SharedBattle, SharedTown};
use corelife_text::grouped;
use egui::{Context, Key, Modifiers, Ui};

use super::{Screens, StartError};
use crate::top_bar::{self, Tab};
use crate::town::TownScreen;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Share,
    Challenge,
}

impl Screens {
    /// The buttons at the right of the tabs. Returns what was asked for.
    pub(super) fn sharing_buttons(&self, ui: &mut Ui) -> Option<Action> {
        let subject = match self.tab {
            Tab::Arena => "this battle, at this tick",
            Tab::Editor => "a fight of the draft",
            Tab::Laboratory => "this pattern, as it is now",
            Tab::Town => "this run, from its start",
        };
        let shares = ui.button("Share").on_hover_text(format!("Copy a link to {subject}  (Ctrl+K)")).clicked()
            || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::K));
        let challenges = self.tab == Tab::Editor
            && self.host.has_hill()
            && ui.button("Challenge").on_hover_text("Send the draft to the hill").clicked();
        shares.then_some(Action::Share).or(challenges.then_some(Action::Challenge))
    }

    pub(super) fn act(&mut self, ctx: &Context, action: Option<Action>) {
        match action {
            Some(Action::Share) => self.share(ctx),
            Some(Action::Challenge) => self.editor.iter_mut().for_each(|editor| editor.challenge()),
            None => {}
        }
        // It would be untrue of another screen.
        self.shared.take_if(|(tab, message)| *tab != self.tab || top_bar::news(ctx, message));
    }

    fn share(&mut self, ctx: &Context) {
        if self.tab == Tab::Editor && self.editor.as_mut().is_some_and(|editor| editor.finish_typing()) {
            self.fight();
        }
        let (link, subject) = match self.tab {
            Tab::Arena => {
                let tick = self.arena.tick();
                let subject = if tick == 0 { "this battle".into() } else { format!("tick {}", grouped(tick.into())) };
                (Link::Battle(SharedBattle { tick, ..SharedBattle::of(self.arena.bout()) }), subject)
            }
            Tab::Laboratory => (Link::Pattern(self.lab().pattern()), "this pattern".into()),
            Tab::Town => (self.town().link(), "this run".into()),
            // The editor says why the draft cannot fight.
            Tab::Editor => return,
        };
        let site = self.host.site();
        match link.to_url(site.as_deref().unwrap_or(DEFAULT_SITE)) {
            Ok(url) => {
                let advice = if site.is_some() { "" } else { " Set CORELIFE_SITE for one that opens in any browser." };
                let length = grouped(url.len() as u64);
                self.shared = Some((self.tab, format!("Copied a link to {subject}: {length} characters.{advice}")));
                ctx.copy_text(url);
            }
            Err(error) => self.warn(format!("Cannot share: {error}.")),
        }
    }

    /// The editor keeps its draft, and the laboratory asks before it gives up a drawing.
    pub fn open_link(&mut self, link: Link) -> Result<(), StartError> {
        match link {
            Link::Battle(shared) => self.show_battle(shared.bout().map_err(Box::new)?, shared.opening_tick())?,
            Link::Pattern(pattern) => {
                self.lab().offer(pattern);
                self.tab = Tab::Laboratory;
            }
            Link::Town(SharedTown { settings, seed }) => {
                self.town = Some(TownScreen::new(self.host.clone(), settings, seed)?);
                self.tab = Tab::Town;
            }
        }
        self.shows_welcome = false;
        self.shared = None;
        Ok(())
    }

    /// A battle plays from its start, and is paused at any later tick.
    pub(super) fn show_battle(&mut self, bout: Bout, tick: u32) -> Result<(), StartError> {
        self.arena.load(bout)?;
        if tick > 0 {
            self.arena.go_to_tick(tick);
        }
        self.tab = Tab::Arena;
        self.setup = None;
        Ok(())
    }
}
