//! Links into and out of the window.

use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{DEFAULT_SITE, Link, SharedBattle};
use corelife_studio::workspace::{Opponents, Seating};
use corelife_text::grouped;
use egui::Context;

use super::{Message, Screens, StartError};
use crate::clipboard;
use crate::top_bar::Tab;
use crate::town::TownScreen;

impl Screens {
    /// Copies a link to what is shown. From the editor, that is the draft's fight.
    pub(super) fn share(&mut self, ctx: &Context) {
        if self.tab == Tab::Editor && self.editor.as_mut().is_some_and(|editor| editor.finish_typing()) {
            self.fight();
        }
        match self.tab {
            Tab::Arena => {
                let tick = self.arena.tick();
                let subject = if tick == 0 { "this battle".into() } else { format!("tick {}", grouped(tick.into())) };
                self.copy_link(
                    ctx,
                    Link::Battle(SharedBattle { tick, ..SharedBattle::of(self.arena.bout()) }),
                    &subject,
                );
            }
            Tab::Laboratory => self.lab().share(),
            Tab::Town => {
                let link = self.town().link();
                self.copy_link(ctx, link, "this run");
            }
            Tab::Lessons => {
                let shared = self.lessons().answer().shared();
                let subject = if shared.answer.is_some() { "this lesson, with this answer" } else { "this lesson" };
                self.copy_link(ctx, Link::Lesson(shared), subject);
            }
            // The editor says why the draft cannot fight.
            Tab::Editor => {}
        }
    }

    pub(super) fn copy_link(&mut self, ctx: &Context, link: Link, subject: &str) {
        let site = self.host.site();
        match link.to_url(site.as_deref().unwrap_or(DEFAULT_SITE)) {
            Ok(url) => {
                let advice = if site.is_some() { "" } else { " Set CORELIFE_SITE for one that opens in any browser." };
                let length = grouped(url.len() as u64);
                let news = format!("Copied a link to {subject}: {length} characters.{advice}");
                self.message = Some(Message::Copied(self.tab, news));
                clipboard::copy(ctx, url);
            }
            Err(error) => self.warn(format!("Cannot share: {error}.")),
        }
    }

    /// The draft and the drawing stay in the workspace. If the link cannot be shown, nothing changes.
    pub(super) fn open_link(&mut self, link: Link) -> Result<(), StartError> {
        match link {
            Link::Battle(shared) => {
                self.show_battle(shared.bout().map_err(Box::new)?, shared.opening_tick())?;
                self.seating = Seating { opponents: Opponents::Linked, draft_seat: self.seat_with_drafts_text() };
            }
            Link::Pattern(pattern) => {
                self.lab().play(pattern);
                self.tab = Tab::Laboratory;
            }
            Link::Town(town) => {
                self.town = Some(TownScreen::new(self.host.clone(), town.settings, town.seed)?);
                self.tab = Tab::Town;
            }
            Link::Lesson(shared) => self.open_lesson(&shared, None)?,
        }
        self.shows_welcome = false;
        Ok(())
    }

    /// A battle plays from its start, and is paused at any later tick.
    pub(super) fn show_battle(&mut self, bout: Bout, tick: u32) -> Result<(), StartError> {
        self.arena.load(bout)?;
        self.arena.go_to_tick(tick);
        self.tab = Tab::Arena;
        Ok(())
    }
}
