// Results go to standard output, and everything else to standard error.
#pragma once

#include <string>

#include <absl/status/status.h>

namespace google::protobuf {
class Message;
}

namespace enfilade {

// One line, without its end: the field names of the .proto, and zero values printed.
std::string ToJson(const google::protobuf::Message& message);

// Flushes, for the sake of a program that waits for the answer.
void PrintJson(const google::protobuf::Message& message);
// As one object, with the fields of both. Each must have a field that is always printed.
void PrintJson(const google::protobuf::Message& first, const google::protobuf::Message& second);

// Fails if anything that was printed so far could not be written.
absl::Status FlushStandardOutput();

void PrintWarning(const std::string& warning);

// Warns if a file that was meant to be `wanted` took the next free name.
void WarnIfRenamed(const std::string& wanted, const std::string& written);

}  // namespace enfilade
