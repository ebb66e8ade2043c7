//! The `corelife` program.

fn main() -> std::process::ExitCode {
    corelife::run_command_line()
}
