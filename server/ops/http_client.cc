#include "server/ops/http_client.h"

#include <memory>

#include <curl/curl.h>

namespace enfilade {
namespace {

size_t AppendToBody(const char* bytes, size_t /*one*/, size_t count, void* destination) {
  constexpr size_t kLongestBodyBytes = 1 << 20;
  std::string& body = *static_cast<std::string*>(destination);
  body.append(bytes, count);
  return body.size() <= kLongestBodyBytes ? count : 0;
}

absl::Status StatusOfCurl(CURLcode code) {
  const char* cause = curl_easy_strerror(code);
  if (code == CURLE_OPERATION_TIMEDOUT) return absl::DeadlineExceededError(cause);
  return code == CURLE_COULDNT_CONNECT ? absl::UnavailableError(cause) : absl::DataLossError(cause);
}

}  // namespace

absl::StatusOr<HttpAnswer> AskHttp(const ListenAddress& address, const HttpQuestion& question) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   curl_easy_cleanup);
  if (handle == nullptr) return absl::InternalError("libcurl cannot start");
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  const std::string url =
      (question.tls ? "https://" : "http://") + address.ToString() + question.path;
  HttpAnswer answer;
  CURL* const curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, question.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, question.json.c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");  // Ignores any proxy in the environment.
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, question.patience.count());
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, AppendToBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer.body);
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) return StatusOfCurl(code);
  long status = 0;  // NOLINT(google-runtime-int): libcurl's type.
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  answer.status = static_cast<int>(status);
  return answer;
}

}  // namespace enfilade
