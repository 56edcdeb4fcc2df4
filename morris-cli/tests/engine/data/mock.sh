#!/bin/sh
# A scripted engine: mock.sh MORRIS MODE [SCORE]
#
# It takes its moves from MORRIS at depth 1, unless MODE tells it to misbehave. In the working
# folder it adds its process ids to `pids`, and what it hears to `heard`. A file `id` there
# replaces the line with its name.
morris=$1
mode=$2
score=${3-}
echo $$ >>pids

case $mode in
ugi | gbgp) handshake=$mode ;;
dead) echo "no licence file" >&2 && exit 4 ;;
fatal-crash) if [ -e crashed ]; then exit 4; else handshake=uci; fi ;;
mute) handshake=never ;;
*) handshake=uci ;;
esac

play() {
    printf 'ugi\n%s\ngo depth 1\n' "$position" | "$morris" | tail -n 1
}

# A child that outlives this shell unless somebody kills it too.
hang() {
    sleep 600 &
    echo $! >>pids
    touch hanging
    wait
}

go() {
    [ -n "$score" ] && echo "info depth 7 score $score"
    case $mode in
    crash) printf "in search\nout of cheese\n" >&2 && exit 3 ;;
    crash-once) if mkdir crashed 2>/dev/null; then exit 3; else play; fi ;;
    fatal-crash) touch crashed && exit 3 ;;
    hang) hang ;;
    hang-in-game-3) if [ "$games" = 3 ] && [ ! -e hanging ]; then hang; else play; fi ;;
    wait-for-file) touch waiting && until [ -e proceed ]; do sleep 0.1; done && play ;;
    flood) yes "info string spam" ;;
    endless-line) yes | tr -d '\n' ;;
    illegal) echo "bestmove a1-g7" ;;
    gibberish) echo "bestmove none" ;;
    slow) sleep 0.3 && play ;;
    sanmill) ;;
    *) play ;;
    esac
}

# Sanmill, for a game that opens a7 b6 d7 d6. The second line is what a late `stop` gets.
stop() {
    case $position in
    *d6) echo "info depth 30 score cp 5 nodes 9 bestmove g7" ;;
    *g7) echo "info depth 30 score cp 5 nodes 9 bestmove xb6" ;;
    *xb6*) echo "info depth 30 score cp 5 nodes 9 bestmove a1" ;;
    esac
    echo "info score 0 bestmove none"
}

games=0
while read -r line; do
    echo "$line" >>heard
    case $line in
    "$handshake")
        if [ -e id ]; then cat id; else echo "id name Mock"; fi
        [ "$mode" = sanmill ] && echo "option name DrawOnHumanExperience type check default true"
        echo "${handshake}ok"
        ;;
    isready) [ "$mode" = deaf ] && [ "$games" -gt 0 ] || echo readyok ;;
    *newgame) games=$((games + 1)) ;;
    position*) position=$line ;;
    go*) go ;;
    stop) stop ;;
    quit) exit ;;
    esac
done
