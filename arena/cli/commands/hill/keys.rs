//! Sending requests that need an author's key. A key goes only to the hill that issued it, or that the user names.

use std::{env, fs};

use corelife_hill::{
    Answer, Author, ChallengeRecord, Client, Credentials, Error, KeyIssuer, Outage, Warrior, new_secret,
};
use corelife_text::shown;
use corelife_warriors::Entrant;

use super::keyring::Keyring;
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Keys {
    /// The author's key for a hill on the web [default: the one kept from an earlier entry, or $CORELIFE_KEY if
    /// $CORELIFE_HILL is this hill's address]
    #[arg(long, value_name = "KEY")]
    key: Option<String>,

    /// Keys that were given out while this command ran, and could not be saved.
    #[arg(skip)]
    unsaved: Vec<(Author, String)>,

    /// The id of the hill that first answered.
    #[arg(skip)]
    hill: Option<String>,
}

impl Keys {
    /// Sends a challenge until it is answered, and keeps its author's key.
    pub fn submit(&mut self, server: &Client, entrant: &Entrant, author: &Author) -> Result<Answer, Error> {
        let token = new_secret()?;
        let answer = server.patiently(|| self.try_to_submit(server, entrant, author, &token))?;
        if matches!(answer, Answer::Refused { needs_key: true, .. }) {
            self.advise(server);
        }
        Ok(answer)
    }

    fn try_to_submit(
        &mut self,
        server: &Client,
        entrant: &Entrant,
        author: &Author,
        token: &str,
    ) -> Result<Answer, Error> {
        let name = author.name();
        let keyring = Keyring::of(server);
        let issuer = self.issuer(server, name)?;
        let mut key = self.find(server, &issuer, name);
        // A new author's key is saved before the hill hears of it, so that no lost answer or Ctrl-C can lose it.
        let new_key = (key.is_none() && issuer.gives_proofs()).then(new_secret).transpose()?;
        let new_file = new_key.as_ref().and_then(|key| keyring.keep(&issuer, name, key).ok());
        let send =
            |key: Option<&str>| server.submit(entrant, author, Credentials { key, new_key: new_key.as_deref(), token });
        let mut answer = send(key.as_deref());
        // Of a server that gives no proofs, the most that can be learnt is that it knows the name.
        if matches!(answer, Ok(Answer::Refused { needs_key: true, .. })) && key.is_none() && !issuer.gives_proofs() {
            key = keyring.unlabelled(name);
            if key.is_some() {
                answer = send(key.as_deref());
            }
        }
        match &answer {
            Ok(Answer::Accepted(accepted)) => match (&accepted.key, key) {
                (Some(new), _) => self.announce(&keyring, &issuer, author, new),
                (None, Some(key)) => _ = keyring.keep(&issuer, name, &key),
                (None, None) => {}
            },
            Ok(Answer::OnHill | Answer::Refused { .. }) | Err(Error::Unavailable { outage: Outage::Full(_), .. }) => {
                _ = new_file.map(fs::remove_file);
            }
            // The hill may have taken the key.
            Err(_) => {}
        }
        answer
    }

    /// Retires a warrior, with its author's key.
    pub fn retire(&mut self, server: &Client, warrior: &Warrior) -> Result<ChallengeRecord, Error> {
        let account = warrior.account.as_deref().unwrap_or_default();
        server.patiently(|| {
            let issuer = self.issuer(server, account)?;
            let unlabelled = || Keyring::of(server).unlabelled(account).filter(|_| !issuer.gives_proofs());
            let key = self.find(server, &issuer, account).or_else(unlabelled);
            if key.is_none() && warrior.account.is_some() {
                self.advise(server);
            }
            server.retire(warrior.entry.number, key.as_deref())
        })
    }

    /// It is asked before each attempt, since a server that comes back may serve another hill.
    fn issuer(&mut self, server: &Client, author: &str) -> Result<KeyIssuer, Error> {
        let issuer = server.issuer(author)?;
        if self.hill.get_or_insert_with(|| issuer.hill().into()) != issuer.hill() {
            return Err(Error::Remote("another hill is now at this address".into()));
        }
        Ok(issuer)
    }

    fn find(&self, server: &Client, issuer: &KeyIssuer, author: &str) -> Option<String> {
        let given = self.key.clone().filter(|key| !key.trim().is_empty());
        let is_own = |(holder, key): &&(Author, String)| holder.name() == author || issuer.has_issued(key);
        let unsaved = || self.unsaved.iter().find(is_own).map(|(_, key)| key.clone());
        let from_environment = || {
            let key = variable("CORELIFE_KEY").filter(|_| is_named_for_key(server))?;
            (!issuer.gives_proofs() || issuer.has_issued(&key)).then_some(key)
        };
        given.or_else(unsaved).or_else(|| Keyring::of(server).find(issuer, author)).or_else(from_environment)
    }

    /// Keeps a new author's key, and tells them of it.
    fn announce(&mut self, keyring: &Keyring, issuer: &KeyIssuer, author: &Author, key: &str) {
        terminal::note(format_args!("The key for {} on this hill is {key}", author.name()));
        match keyring.keep(issuer, author.name(), key) {
            Ok(path) => terminal::note(format_args!("It is kept in {}. Elsewhere, give it with --key.", shown(&path))),
            Err(error) => {
                terminal::note(format_args!("warning: {error:#}; copy it now, and give it with --key"));
                self.unsaved.push((author.clone(), key.into()));
            }
        }
    }

    /// Says how to give a key that was missing.
    fn advise(&self, server: &Client) {
        terminal::note(match variable("CORELIFE_KEY") {
            _ if self.key.is_some() => return,
            None => "This machine has no key of that author for this hill. Give it once with --key.",
            Some(_) if is_named_for_key(server) => "$CORELIFE_KEY is not that author's key on this hill.",
            Some(_) => "$CORELIFE_KEY was not sent, since $CORELIFE_HILL is not this hill's address.",
        });
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

fn is_named_for_key(server: &Client) -> bool {
    variable("CORELIFE_HILL").is_some_and(|address| address.trim().trim_end_matches('/') == server.url())
}
