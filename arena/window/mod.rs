//! The window.

pub(crate) fn open_arena(_bout: crate::league::Bout) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window yet; use `corelife battle`")
}
