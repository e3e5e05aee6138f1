// Plots, as SVG for a web page. They escape all the text that they are given.
#pragma once

#include <string>
#include <vector>

namespace enfilade {

// A value with its confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct ValueAxis {
  std::string unit;  // Follows each number, such as "%" or " s".
  double most = 0;   // With 0, the axis grows to fit.
};

struct Bar {
  std::string label;
  std::string color;
  Estimate estimate;
};

// Level bars, with a whisker for each interval.
std::string BarChart(const std::vector<Bar>& bars, const ValueAxis& axis);

struct Curve {
  std::string color;
  bool dashed = false;
  std::vector<Estimate> points;  // One for each step.
};

// Lines, each in a band that shows its intervals. Steps that are numbers are placed to scale.
std::string CurveChart(const std::vector<std::string>& steps, const std::vector<Curve>& curves,
                       const ValueAxis& axis);

struct Sample {
  std::string color;
  std::vector<double> values;
};

// A histogram in which the samples are stacked. Its values run from 0 to at least `most`.
std::string Histogram(const std::vector<Sample>& samples, double most, const std::string& unit);

}  // namespace enfilade
