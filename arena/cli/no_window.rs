//! What the commands that open a window do in a build that has none.

use corelife_studio::host::start::Start;

pub(crate) fn open_with_site(start: Start, _: &crate::links::SiteArgs) -> anyhow::Result<()> {
    open(start)
}

pub(crate) fn open(start: Start) -> anyhow::Result<()> {
    let instead = crate::replay::without_window(&start);
    anyhow::bail!("this corelife was built with no window; use `{instead}`, or install it with its default features")
}
