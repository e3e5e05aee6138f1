#include "server/ops/http_client.h"

#include <array>
#include <cerrno>
#include <memory>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <openssl/ssl.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

using BioChain = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

// OpenSSL's stream reads and writes a socket in the same way with TLS and without.
BioChain StreamOver(int descriptor, bool tls) {
  BIO* stream = BIO_new_socket(descriptor, BIO_CLOSE);
  if (tls) {
    SSL_CTX* const context = SSL_CTX_new(TLS_client_method());
    stream = BIO_push(BIO_new_ssl(context, /*client=*/1), stream);
    SSL_CTX_free(context);
  }
  return {stream, BIO_free_all};
}

absl::StatusOr<std::string> ReadUntilClosed(BIO* stream) {
  constexpr size_t kLongestReplyBytes = 1 << 20;
  std::string reply;
  std::array<char, 4096> part{};
  while (reply.size() < kLongestReplyBytes) {
    const int count = BIO_read(stream, part.data(), part.size());
    if (count <= 0 && BIO_should_retry(stream)) return absl::DeadlineExceededError("no answer");
    if (count <= 0) break;
    reply.append(part.data(), count);
  }
  return reply;
}

absl::StatusOr<HttpAnswer> ParseHttpAnswer(const std::string& reply) {
  constexpr size_t kStatusAt = sizeof("HTTP/1.0");
  const std::string blank_line = "\r\n\r\n";
  const size_t head_end = reply.find(blank_line);
  HttpAnswer answer;
  if (!reply.starts_with("HTTP/1.") || head_end == std::string::npos ||
      !absl::SimpleAtoi(reply.substr(kStatusAt, 3), &answer.status)) {
    return absl::DataLossError("the answer is not HTTP");
  }
  answer.body = reply.substr(head_end + blank_line.size());
  return answer;
}

}  // namespace

absl::StatusOr<HttpAnswer> AskHttp(const ListenAddress& address, const HttpQuestion& question) {
  ASSIGN_OR_RETURN(const int descriptor, ConnectTo(address, question.patience));
  const BioChain stream = StreamOver(descriptor, question.tls);
  // In HTTP/1.0 the body is never in chunks, and ends when the connection does.
  const std::string request = absl::StrFormat(
      "%s %s HTTP/1.0\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: "
      "%d\r\n\r\n%s",
      question.method, question.path, address.ToString(), question.json.size(), question.json);
  if (BIO_write(stream.get(), request.data(), static_cast<int>(request.size())) <= 0) {
    return absl::UnavailableError("the connection was closed");
  }
  ASSIGN_OR_RETURN(const std::string reply, ReadUntilClosed(stream.get()));
  return ParseHttpAnswer(reply);
}

}  // namespace enfilade
