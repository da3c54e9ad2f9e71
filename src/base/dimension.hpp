#pragma once

#include <cstdint>
#include <string>

namespace pawl {

/// Powers of length, mass, time and angle. The angle only picks labels (rad/s, N m); it never causes a mismatch.
/// They are packed into one word, as every operation of a macro handles them.
struct Dimension {
  /// Counted in halves, so that square roots keep theirs.
  struct Halves {
    int length, mass, time, angle;
  };

  static constexpr uint32_t kUnchecked = 0x80808080;

  /// Marks a dimension that comes from quantities alone, with no unit written. Between two such, a law like SIN(TIME)
  /// has a coefficient of 1 left out, as one without units may, so they never clash.
  static constexpr uint32_t kImplied = 1;

  uint32_t bits;

  static constexpr Dimension of(int length, int mass, int time, int angle = 0) {
    return ofHalves({2 * length, 2 * mass, 2 * time, 2 * angle});
  }
  static constexpr Dimension ofHalves(Halves halves) {
    uint32_t packed = 0;
    for (const int power : {halves.length, halves.mass, halves.time, 2 * halves.angle}) {
      if (power < -100 || power > 100) return {kUnchecked};
      packed = packed << 8U | static_cast<uint8_t>(power);
    }
    return {packed};
  }

  constexpr Halves halves() const {
    const auto power = [&](unsigned shift) -> int { return static_cast<int8_t>(bits >> shift); };
    return {power(24), power(16), power(8), (power(0) - static_cast<int>(bits & kImplied)) / 2};
  }
  constexpr bool isKnown() const { return bits != kUnchecked; }
  constexpr bool isImplied() const { return (bits & kImplied) != 0; }
  constexpr Dimension implied(bool is = true) const { return {is && isKnown() ? bits | kImplied : bits}; }
  constexpr bool operator==(const Dimension& other) const { return (bits | kImplied) == (other.bits | kImplied); }
};

namespace dimension {
constexpr Dimension kBare{Dimension::kUnchecked};  // a number without a unit fits anywhere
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
constexpr Dimension kSpinRate = Dimension::of(0, 0, -2, 1);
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

/// a times b to the power of `sign`, for two that are known.
Dimension product(Dimension a, Dimension b, int sign);

inline Dimension operator*(Dimension a, Dimension b) {
  return a.isKnown() && b.isKnown() ? product(a, b, 1) : dimension::kBare;
}
inline Dimension operator/(Dimension a, Dimension b) {
  return a.isKnown() && b.isKnown() ? product(a, b, -1) : dimension::kBare;
}

/// Whether the two are known, and not the same.
constexpr bool differ(Dimension a, Dimension b) { return a.isKnown() && b.isKnown() && (a.bits ^ b.bits) >> 8U != 0; }
/// Whether that is definitely a mistake.
constexpr bool clash(Dimension a, Dimension b) { return differ(a, b) && !(a.isImplied() && b.isImplied()); }

Dimension power(Dimension base, double exponent);

/// A product of powers of three named units: "kg/m^3".
std::string compose(Dimension of, const char* length, const char* mass, const char* time);

/// "length", "density", or, for one without a name, "mass/length^2".
std::string nameOf(Dimension of);

/// The name with its article: "a length", "an angle".
std::string describe(Dimension of);

}  // namespace pawl
