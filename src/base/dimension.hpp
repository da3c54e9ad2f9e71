#pragma once

#include <cstdint>
#include <string>

namespace pawl {

/// Powers of length, mass, time and angle, counted in halves so that square roots keep theirs.
/// The angle only picks labels (rad/s, N m); it never causes a mismatch.
struct Dimension {
  static constexpr int8_t kUnchecked = INT8_MIN;

  int8_t length, mass, time, angle;

  static constexpr Dimension of(int length, int mass, int time, int angle = 0) {
    return halves(2 * length, 2 * mass, 2 * time, 2 * angle);
  }
  static constexpr Dimension halves(int length, int mass, int time, int angle) {
    const auto fits = [](int power) { return power >= -100 && power <= 100; };
    if (!fits(length) || !fits(mass) || !fits(time) || !fits(angle)) return {0, 0, 0, kUnchecked};
    return {static_cast<int8_t>(length), static_cast<int8_t>(mass), static_cast<int8_t>(time),
            static_cast<int8_t>(angle)};
  }

  constexpr bool isKnown() const { return angle != kUnchecked; }
  constexpr bool operator==(const Dimension&) const = default;
};

namespace dimension {
constexpr Dimension kBare{0, 0, 0, Dimension::kUnchecked};  // a number without a unit fits anywhere
constexpr Dimension kRatio = Dimension::of(0, 0, 0);
constexpr Dimension kAngle = Dimension::of(0, 0, 0, 1);
constexpr Dimension kLength = Dimension::of(1, 0, 0);
constexpr Dimension kMass = Dimension::of(0, 1, 0);
constexpr Dimension kTime = Dimension::of(0, 0, 1);
constexpr Dimension kArea = Dimension::of(2, 0, 0);
constexpr Dimension kVolume = Dimension::of(3, 0, 0);
constexpr Dimension kFrequency = Dimension::of(0, 0, -1, -1);  // of whole cycles
constexpr Dimension kSpeed = Dimension::of(1, 0, -1);
constexpr Dimension kSpin = Dimension::of(0, 0, -1, 1);
constexpr Dimension kAcceleration = Dimension::of(1, 0, -2);
constexpr Dimension kDensity = Dimension::of(-3, 1, 0);
constexpr Dimension kInertia = Dimension::of(2, 1, 0);
constexpr Dimension kMomentum = Dimension::of(1, 1, -1);
constexpr Dimension kAngularMomentum = Dimension::of(2, 1, -1);
constexpr Dimension kForce = Dimension::of(1, 1, -2);
constexpr Dimension kStiffness = Dimension::of(0, 1, -2);
constexpr Dimension kStress = Dimension::of(-1, 1, -2);
constexpr Dimension kEnergy = Dimension::of(2, 1, -2);
constexpr Dimension kMoment = Dimension::of(2, 1, -2, -1);
constexpr Dimension kPower = Dimension::of(2, 1, -3);
}  // namespace dimension

constexpr Dimension operator*(Dimension a, Dimension b) {
  if (!a.isKnown() || !b.isKnown()) return dimension::kBare;
  return Dimension::halves(a.length + b.length, a.mass + b.mass, a.time + b.time, a.angle + b.angle);
}

constexpr Dimension operator/(Dimension a, Dimension b) {
  if (!a.isKnown() || !b.isKnown()) return dimension::kBare;
  return Dimension::halves(a.length - b.length, a.mass - b.mass, a.time - b.time, a.angle - b.angle);
}

/// Whether the two are definitely not the same.
constexpr bool clash(Dimension a, Dimension b) {
  return a.isKnown() && b.isKnown() && (a.length != b.length || a.mass != b.mass || a.time != b.time);
}

Dimension power(Dimension base, double exponent);

/// A product of powers of three named units: "kg/m^3".
std::string compose(Dimension of, const char* length, const char* mass, const char* time);

/// "length", "density", or, for one without a name, "mass/length^2".
std::string nameOf(Dimension of);

/// The name with its article: "a length", "an angle".
std::string describe(Dimension of);

}  // namespace pawl
