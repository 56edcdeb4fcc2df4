//! What a person is told who starts the engine by hand.

pub fn greeting() -> String {
    format!(
        "Morris {}, a Nine Men's Morris engine. It is waiting for commands from a GUI.\n\n{}\n\n\
         Type `help` for the engine's commands, or `quit` to leave.",
        env!("CARGO_PKG_VERSION"),
        ways_to_play(),
    )
}

/// The reply to `help`.
pub fn commands() -> String {
    let commands = "\
The engine's main commands:
  uci                            List the options
  setoption name Hash value 64   Set an option
  position startpos moves d6 f4  Set up a game by its moves
  position fen TEXT              Set up a position
  d                              Draw the board
  query moves                    List the legal moves
  go movetime 1000               Think for a second, then name the best move
  stop                           Stop thinking
  quit                           Leave";
    format!("{commands}\n\n{}", ways_to_play())
}

fn ways_to_play() -> String {
    let mut lines = vec![
        "To play a game yourself, quit and run one of these:",
        "  morris play    Play in this terminal",
    ];
    if cfg!(feature = "web") {
        lines.push("  morris serve   Play on a board in the browser");
    }
    lines.push("  morris --help  List everything else that Morris does");
    lines.join("\n")
}
