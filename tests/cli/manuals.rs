use crate::harness::{Folder, assert_has};

#[test]
fn completions_and_man_pages_know_the_commands_and_their_flags() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&folder.run(&format!("completions {shell}")).ok(), "max-threads");
    }
    assert_has(&folder.run("man").ok(), "corelife\\-tournament(1)");
    folder.run("man --out pages").ok();
    assert_has(&folder.read("pages/corelife-battle.1"), "\\-\\-rounds");
    assert_has(&folder.read("pages/corelife-hill-challenge.1"), "corelife hill challenge");
}
