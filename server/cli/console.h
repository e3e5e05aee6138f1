// Results go to standard output, and everything else to standard error.
#pragma once

#include <string>

namespace google::protobuf {
class Message;
}

namespace enfilade {

// One line, without its end: the field names of the .proto, and zero values printed.
std::string ToJson(const google::protobuf::Message& message);

// Flushes, for the sake of a program that waits for the answer.
void PrintJson(const google::protobuf::Message& message);

void PrintWarning(const std::string& warning);

}  // namespace enfilade
