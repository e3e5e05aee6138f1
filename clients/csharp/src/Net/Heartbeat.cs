using System.Threading;
using System.Threading.Tasks;

namespace Enfilade.Net
{
    /// <summary>
    /// Tells a lost network from a paused match. Neither brings snapshots, but in a pause the
    /// server still answers a request.
    /// </summary>
    internal sealed class Heartbeat
    {
        private const double QuietSeconds = 1.5;
        private const double AnswerSeconds = 3;

        private readonly Endpoint _endpoint;
        private double _heardAt;
        private double _askedAt;
        private Task? _answer;

        public Heartbeat(Endpoint endpoint) => _endpoint = endpoint;

        public void Hear(double now)
        {
            _heardAt = now;
            _answer = null;
        }

        public bool IsLost(double now, CancellationToken cancel)
        {
            if (_answer is { IsCompletedSuccessfully: true }) Hear(now);
            if (_answer != null) return now - _askedAt > AnswerSeconds;
            if (now - _heardAt > QuietSeconds)
            {
                _askedAt = now;
                _answer = _endpoint.GetAsync("v1/role", cancel);
            }
            return false;
        }
    }
}
