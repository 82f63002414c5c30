using System;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

// The game of echo.c, on Mono. The client hears through the thread pool.
static class Echo
{
    static void Main(string[] args)
    {
        var address = new IPEndPoint(IPAddress.Loopback, int.Parse(Environment.GetEnvironmentVariable("PORT")));
        var type = args[1] == "udp" ? SocketType.Dgram : SocketType.Stream;
        var socket = new Socket(address.AddressFamily, type, ProtocolType.Unspecified);
        if (args[0] == "server")
        {
            socket.Bind(address);
            Serve(socket);
        }
        socket.Connect(address);
        Task.Run(() => Listen(socket));
        var random = new Random(Guid.NewGuid().GetHashCode());
        while (true)
        {
            socket.Send(BitConverter.GetBytes(Stopwatch.GetTimestamp()));
            Console.WriteLine("tick " + random.Next(1000));
            Thread.Sleep(20);
        }
    }

    static void Serve(Socket socket)
    {
        var stamp = new byte[8];
        while (socket.SocketType == SocketType.Dgram)
        {
            EndPoint from = new IPEndPoint(IPAddress.Any, 0);
            socket.ReceiveFrom(stamp, ref from);
            socket.SendTo(stamp, from);
        }
        socket.Listen(1);
        using (var stream = new NetworkStream(socket.Accept()))
        {
            stream.CopyTo(stream);
        }
    }

    static async Task Listen(Socket socket)
    {
        var stamp = new byte[8];
        while (await socket.ReceiveAsync(new ArraySegment<byte>(stamp), SocketFlags.None) > 0)
        {
            long ticks = Stopwatch.GetTimestamp() - BitConverter.ToInt64(stamp, 0);
            Console.WriteLine(FormattableString.Invariant($"pong {1000.0 * ticks / Stopwatch.Frequency}"));
        }
    }
}
