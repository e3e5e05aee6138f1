#include "core/base/visible_text.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace enfilade {

std::string VisibleForm(std::string_view text) {
  const icu::UnicodeString whole =
      icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
  icu::UnicodeString visible;
  for (int32_t at = 0; at < whole.length(); at = whole.moveIndex32(at, 1)) {
    const UChar32 letter = whole.char32At(at);
    if (u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0)
      visible.append(letter);
  }
  UErrorCode status = U_ZERO_ERROR;
  if (const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCInstance(status))
    visible = normalizer->normalize(visible, status);
  std::string form;
  visible.trim().toUTF8String(form);
  return form;
}

}  // namespace enfilade
