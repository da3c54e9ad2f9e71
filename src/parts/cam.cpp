#include "parts/cam.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/biarcs.hpp"
#include "geometry/lump.hpp"

namespace pawl {
namespace {

constexpr int kSamples = 7200;
constexpr double kStep = kFullTurn / kSamples;

double inDegrees(double angle) { return angle * 360 / kFullTurn; }

/// Where the follower touches, in the world, once the cam has turned through some angle.
struct Touch {
  Vec2 point;
  double pressureAngle, curvature;
  bool isUndercut;
};

class Designer {
 public:
  explicit Designer(const Cam& cam) : cam_(cam), sense_(cam.isClockwise ? -1 : 1), side_(cam.isInternal ? -1 : 1) {
    const double prime = cam.base + side_ * cam.roller;  // the radius of the roller's centre
    start_ = cam.isFlat && cam.isRocker ? std::asin((cam.base - cam.offset) / cam.pivot)
             : cam.isFlat               ? cam.base
             : cam.isRocker
                 ? std::acos((square(cam.pivot) + square(cam.arm) - square(prime)) / (2 * cam.pivot * cam.arm))
                 : std::sqrt(square(prime) - square(cam.offset));
    if (!(prime > 0) || std::isnan(start_))
      throw Error("the follower cannot reach the base circle; check the base radius and the follower's lengths");
  }

  Touch touchAt(double angle) const {
    const auto [lift, rate, bend] = lawAt(angle);
    return cam_.isFlat ? onFace(start_ + lift, rate, bend) : onRoller(start_ + lift, rate, bend);
  }

  Vec2 outlineAt(double angle) const { return turned(touchAt(angle).point, heading(-sense_ * angle)); }

  /// A jump in the lift, or in its rate, is what is left of a change when its interval is halved again and again.
  void refuseJumps(size_t order, double least) const {
    const auto valueAt = [&](double angle) { return lawAt(angle > kFullTurn ? angle - kFullTurn : angle)[order]; };
    for (int k = 0; k < kSamples; ++k) {
      double low = (k + 0.37) * kStep, high = low + kStep, first = valueAt(low), last = valueAt(high);
      while (std::abs(last - first) > least) {
        const double middle = (low + high) / 2, value = valueAt(middle);
        if (high - low < 1e-11) refuseJump(order, middle, last - first);
        if (std::abs(value - first) > std::abs(last - value)) {
          high = middle, last = value;
        } else {
          low = middle, first = value;
        }
      }
    }
  }

 private:
  [[noreturn]] static void refuseJump(size_t order, double angle, double jump) {
    throw Error("the law's {} jumps by {:.4g} at {:.5g} degrees; {}", order == 0 ? "lift" : "slope", jump,
                inDegrees(angle),
                order == 0 ? "make it continuous, and end it at 2 * PI as it starts at 0"
                           : "that needs an undercut cam, so smooth it, or use a knife edge");
  }

  /// Just inside the turn, where a table ends.
  std::array<double, 3> lawAt(double angle) const {
    const std::array<double, 3> law = cam_.law(std::clamp(angle, 1e-13, kFullTurn - 1e-13));
    if (!std::isfinite(law[0] + law[1] + law[2]))
      throw Error("the law is not defined at {:.5g} degrees; give it from 0 to 2 * PI, in radians", inDegrees(angle));
    return law;
  }

  /// The surface runs parallel to the path that the roller's centre takes, as seen from the cam.
  Touch onRoller(double place, double rate, double bend) const {
    const Vec2 arm = cam_.isRocker ? Vec2{-std::cos(place), std::sin(place)} * cam_.arm : Vec2{};
    const Vec2 centre = cam_.isRocker ? Vec2{cam_.pivot, 0} + arm : Vec2{cam_.offset, place};
    const Vec2 way = cam_.isRocker ? -leftOf(arm) : Vec2{0, 1};
    const Vec2 velocity = way * rate - leftOf(centre) * sense_;
    const Vec2 acceleration = way * bend - arm * square(rate) - leftOf(way) * (2 * sense_ * rate) - centre;
    const Vec2 outwards = leftOf(unit(velocity)) * sense_;
    const double curvature = -dot(outwards, acceleration) / dot(velocity, velocity);
    const double stretch = 1 - side_ * cam_.roller * curvature;
    return {centre - outwards * (side_ * cam_.roller), std::abs(angleBetween(way, outwards)),
            side_ * curvature / stretch, !(stretch > 0)};
  }

  /// The envelope of lines at a distance p, whose normal is at an angle a: it touches dp/da along each, and its radius
  /// of curvature is p + d2p/da2.
  Touch onFace(double place, double rate, double bend) const {
    if (!cam_.isRocker) return {{sense_ * rate, place}, 0, 1 / (place + bend), !(place + bend > 0)};
    const Vec2 normal{std::sin(place), std::cos(place)};
    const double distance = cam_.pivot * normal.x + cam_.offset, span = cam_.pivot * normal.y, turning = -rate - sense_;
    const double along = span * rate / turning, alongRate = span * bend - cam_.pivot * normal.x * square(rate);
    const double radius = distance + (alongRate + along * bend) / square(turning);
    return {normal * distance + leftOf(normal) * along, std::abs(std::atan2(cam_.offset, span + along)), 1 / radius,
            !(radius > 0 && turning * sense_ < 0)};
  }

  const Cam& cam_;
  double sense_, side_;
  double start_;  // a slider's y, or a rocker's angle from -X, at no lift
};

}  // namespace

CamDesign designCam(const Cam& cam, double tolerance) {
  const Designer designer(cam);
  const double least = cam.isRocker ? tolerance / (cam.pivot + cam.arm) : tolerance;
  designer.refuseJumps(0, least);
  if (cam.isFlat || cam.roller > 0) designer.refuseJumps(1, 10 * least);
  CamDesign design;
  for (int k = 0; k <= kSamples; ++k) {
    const Touch touch = designer.touchAt(k * kStep);
    if (touch.isUndercut || !(touch.pressureAngle < kFullTurn / 4) || (!cam.isRocker && touch.point.y <= 0)) {
      throw Error("the cam is undercut at {:.5g} degrees; raise the base radius, soften the law{}",
                  inDegrees(k * kStep), cam.roller > 0 ? ", or take a smaller roller" : "");
    }
    design.angles.push_back(k * kStep);
    design.pressureAngles.push_back(touch.pressureAngle), design.curvatures.push_back(touch.curvature);
  }
  design.outline = fitArcs([&](double angle) { return designer.outlineAt(angle); }, 0, kFullTurn, 5 * kStep, tolerance);
  design.outline.back().to = design.outline.front().from;
  return design;
}

}  // namespace pawl
