// Morris from C#, as a game engine such as Unity calls it: the player taps, the engine thinks on
// another thread while frames are drawn, and the game stops it when it has waited long enough.

using System;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

static class Morris
{
    // On iOS, where the library is linked statically, this is "__Internal".
    const string Library = "morris";

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnReport(IntPtr userData, IntPtr report);

    [DllImport(Library)] static extern IntPtr morris_last_error();
    [DllImport(Library)] static extern void morris_string_free(IntPtr text);
    [DllImport(Library)] public static extern int morris_game_new(string rules, out IntPtr game);
    [DllImport(Library)] public static extern int morris_game_play(IntPtr game, string move);
    [DllImport(Library)] public static extern int morris_game_moves(IntPtr game, out IntPtr moves);
    [DllImport(Library)] public static extern void morris_game_free(IntPtr game);
    [DllImport(Library)] public static extern int morris_turn_new(IntPtr game, out IntPtr turn);
    [DllImport(Library)] public static extern int morris_turn_tap(IntPtr turn, string point, out IntPtr move);
    [DllImport(Library)] public static extern void morris_turn_free(IntPtr turn);
    [DllImport(Library)] public static extern int morris_control_new(out IntPtr control);
    [DllImport(Library)] public static extern int morris_control_stop(IntPtr control);
    [DllImport(Library)] public static extern void morris_control_free(IntPtr control);
    [DllImport(Library)] public static extern int morris_engine_new(out IntPtr engine);
    [DllImport(Library)] public static extern void morris_engine_free(IntPtr engine);

    [DllImport(Library)]
    public static extern int morris_engine_search(IntPtr engine, IntPtr game, string limits,
        IntPtr control, OnReport progress, IntPtr userData, out IntPtr bestMove, IntPtr report);

    public static void Check(int status)
    {
        if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(morris_last_error()));
    }

    // A result must arrive as an IntPtr: the runtime would free a `string` with the wrong allocator.
    public static string Take(IntPtr text)
    {
        string copy = Marshal.PtrToStringUTF8(text);
        morris_string_free(text);
        return copy;
    }
}

static class Play
{
    const int FrameMilliseconds = 16;
    const int WantedDepths = 6;
    static int depths;

    // With IL2CPP, a callback must be static and marked [AOT.MonoPInvokeCallback].
    static void CountDepth(IntPtr userData, IntPtr report) => Interlocked.Increment(ref depths);

    static void Tap(IntPtr game, string point)
    {
        Morris.Check(Morris.morris_turn_new(game, out IntPtr turn));
        try
        {
            Morris.Check(Morris.morris_turn_tap(turn, point, out IntPtr result));
            Morris.Check(Morris.morris_game_play(game, Morris.Take(result)));
        }
        catch (InvalidOperationException refusal)
        {
            Console.WriteLine(refusal.Message);
        }
        finally
        {
            Morris.morris_turn_free(turn);
        }
    }

    static void Answer(IntPtr engine, IntPtr game)
    {
        Morris.Check(Morris.morris_control_new(out IntPtr control));
        Task<string> search = Task.Run(() =>
        {
            Morris.Check(Morris.morris_engine_search(engine, game, null, control, CountDepth,
                IntPtr.Zero, out IntPtr move, IntPtr.Zero));
            return Morris.Take(move);
        });
        while (!search.Wait(FrameMilliseconds))
        {
            if (Volatile.Read(ref depths) >= WantedDepths) Morris.Check(Morris.morris_control_stop(control));
        }
        Morris.morris_control_free(control);
        Morris.Check(Morris.morris_game_play(game, search.Result));
    }

    static void Main()
    {
        Morris.Check(Morris.morris_game_new("nine", out IntPtr game));
        Morris.Check(Morris.morris_engine_new(out IntPtr engine));
        Tap(game, "d6");
        Answer(engine, game);
        Tap(game, "d6");
        Morris.Check(Morris.morris_game_moves(game, out IntPtr moves));
        Console.WriteLine(Morris.Take(moves));
        Morris.morris_engine_free(engine);
        Morris.morris_game_free(game);
    }
}
