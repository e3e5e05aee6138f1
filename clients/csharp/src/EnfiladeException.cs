using System;

namespace Enfilade
{
    /// <summary>Why a call failed or a stream ended. The names and numbers are gRPC's.</summary>
    public enum StatusCode
    {
#pragma warning disable CS1591 // docs/protocol.md gives the causes of each.
        Ok,
        Cancelled,
        Unknown,
        InvalidArgument,
        DeadlineExceeded,
        NotFound,
        AlreadyExists,
        PermissionDenied,
        ResourceExhausted,
        FailedPrecondition,
        Aborted,
        OutOfRange,
        Unimplemented,
        Internal,
        Unavailable,
        DataLoss,
        Unauthenticated,
#pragma warning restore CS1591
    }

    /// <summary>The server refused, could not be reached, or sent what cannot be read.</summary>
    public sealed class EnfiladeException : Exception
    {
        internal EnfiladeException(StatusCode code, string message, Exception? cause = null)
            : base($"{code}: {message}", cause) => Code = code;

        /// <summary>The kind of failure.</summary>
        public StatusCode Code { get; }

        internal static EnfiladeException Malformed(string what, Exception? cause = null) =>
            new(StatusCode.DataLoss, $"the server's message is malformed: {what}", cause);

        internal static EnfiladeException Unreachable(Uri address, Exception cause) =>
            new(StatusCode.Unavailable,
                $"no connection to {address.Authority}: {cause.GetBaseException().Message}", cause);
    }
}
