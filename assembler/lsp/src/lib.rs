//! The language server for `.cl` source. It only translates: all that it knows comes from the assembler's analysis.
//!
//! It has one thread and answers each message before it reads the next, since an analysis takes milliseconds.

mod actions;
mod document;
mod features;
mod protocol;
mod server;
mod transport;

use std::io::{self, BufRead, Write};

use corelife_assembler::Options;

use crate::{
    server::{Server, Stage},
    transport::Incoming,
};

/// Why the server stopped other than as the protocol says it should.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The connection to the editor failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The protocol asks for a failure status in this case.
    #[error("the editor sent `exit` without `shutdown`")]
    ExitWithoutShutdown,
}

/// Serves one editor until it sends `exit` or closes its end. Source is assembled with `options`.
pub fn serve(input: &mut dyn BufRead, output: &mut dyn Write, options: Options) -> Result<(), Error> {
    let mut server = Server::new(options);
    loop {
        match transport::read(input)? {
            Incoming::End => return Ok(()),
            Incoming::Malformed(why) => transport::refuse(output, &why)?,
            Incoming::Message(lsp_server::Message::Notification(notification)) if notification.method == "exit" => {
                return if server.stage == Stage::ShutDown { Ok(()) } else { Err(Error::ExitWithoutShutdown) };
            }
            Incoming::Message(message) => {
                if let Some(answer) = server.handle(message) {
                    answer.write(&mut &mut *output)?;
                }
            }
        }
    }
}
