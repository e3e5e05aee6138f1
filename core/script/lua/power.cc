#include "core/script/lua/power.h"

#include <cmath>
#include <initializer_list>
#include <limits>

namespace enfilade {
namespace {

// A number held as the sum of two doubles, which gives it about twice the digits of one.
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

constexpr DoubleDouble ExactSum(double a, double b) {
  const double sum = a + b;
  const double part_of_b = sum - a;
  return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

// Into halves of 26 bits, whose products need no rounding.
constexpr DoubleDouble SplitInHalves(double a) {
  const double scaled = a * (0x1p27 + 1);
  const double high = scaled - (scaled - a);
  return {high, a - high};
}

constexpr DoubleDouble ExactProduct(double a, double b) {
  const DoubleDouble x = SplitInHalves(a);
  const DoubleDouble y = SplitInHalves(b);
  const double product = a * b;
  return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

constexpr DoubleDouble Plus(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = ExactSum(a.high, b.high);
  return ExactSum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble Times(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = ExactProduct(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

constexpr DoubleDouble Over(DoubleDouble a, DoubleDouble b) {
  const double guess = a.high / b.high;
  return {guess, Plus(a, Times(b, {-guess})).high / b.high};
}

constexpr DoubleDouble kLogOfTwo = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

// With x = m 2^e and s = (m - 1) / (m + 1), this is e log 2 + 2 (s + s^3/3 + s^5/5 + ...). Here
// and below, the later terms of the series are so small that one double is enough for them.
DoubleDouble NaturalLog(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < 0.7071) {
    mantissa *= 2;
    --exponent;
  }
  const DoubleDouble s = Over({mantissa - 1}, ExactSum(mantissa, 1));
  const DoubleDouble square = Times(s, s);
  double tail = 0;
  for (int odd = 29; odd > 5; odd -= 2) tail = (tail + 1.0 / odd) * square.high;
  DoubleDouble series = Plus(Over({1}, {5}), {tail});
  series = Plus(Over({1}, {3}), Times(series, square));
  series = Plus({1}, Times(series, square));
  return Plus(Times(kLogOfTwo, {static_cast<double>(exponent)}),
              Times({2 * s.high, 2 * s.low}, series));
}

// With x = k log 2 + r, this is 2^k (120 + 120 r + 60 r^2 + 20 r^3 + 5 r^4 + r^5 + ...) / 120.
double Exponential(DoubleDouble x) {
  const double doublings = std::floor(x.high / kLogOfTwo.high + 0.5);
  const DoubleDouble rest = Plus(x, Times(kLogOfTwo, {-doublings}));
  double tail = 0;
  for (int term = 18; term > 5; --term) tail = (1 + tail) * (rest.high / term);
  DoubleDouble series = ExactSum(1, tail);
  for (const double factor : {5, 20, 60, 120, 120}) series = Plus({factor}, Times(series, rest));
  series = Over(series, {120});
  return std::ldexp(series.high + series.low, static_cast<int>(doublings));
}

double PowerOfMagnitude(double base, double exponent) {
  constexpr double kBeyondAnyLog = 800;  // A double's logarithm is from -745 to 710.
  if (base == 1) return 1;
  const double extreme = (base > 1) == (exponent > 0) ? std::numeric_limits<double>::infinity() : 0;
  if (base == 0 || std::isinf(base)) return extreme;
  if (exponent == 0.5) return std::sqrt(base);
  const DoubleDouble log = NaturalLog(base);
  if (std::abs(log.high * exponent) > kBeyondAnyLog) return extreme;
  return Exponential(Times(log, {exponent}));
}

}  // namespace

double Power(double base, double exponent) {
  constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return kNotANumber;
  const bool is_whole = exponent == std::floor(exponent);
  if (base < 0 && std::isfinite(base) && !is_whole) return kNotANumber;
  const bool is_odd = is_whole && exponent / 2 != std::floor(exponent / 2);
  const double magnitude = PowerOfMagnitude(std::abs(base), exponent);
  return std::signbit(base) && is_odd ? -magnitude : magnitude;
}

}  // namespace enfilade
