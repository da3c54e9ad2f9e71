#include "base/tensor.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace pawl {
namespace {

Eigen::Matrix3d matrixOf(const Tensor& t) {
  return Eigen::Matrix3d{{t.diagonal.x, t.products.x, t.products.y},
                         {t.products.x, t.diagonal.y, t.products.z},
                         {t.products.y, t.products.z, t.diagonal.z}};
}

}  // namespace

Tensor Tensor::ofPoint(Vec3 point) {
  const auto [x, y, z] = point;
  return {{y * y + z * z, x * x + z * z, x * x + y * y}, {-x * y, -x * z, -y * z}};
}

Tensor Tensor::turned(const Rotation& rotation) const {
  const auto column = [&](Vec3 axis) { return rotation * (*this * (rotation.inverse() * axis)); };
  const Vec3 x = column({1, 0, 0}), y = column({0, 1, 0}), z = column({0, 0, 1});
  return {{x.x, y.y, z.z}, {x.y, x.z, y.z}};
}

Vec3 Tensor::principal() const {
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(matrixOf(*this), Eigen::EigenvaluesOnly);
  return {solver.eigenvalues()[0], solver.eigenvalues()[1], solver.eigenvalues()[2]};
}

Tensor Tensor::inverseWithout(std::array<bool, 3> locked) const {
  const Eigen::Matrix3d free = Eigen::Vector3d(locked[0] ? 0 : 1, locked[1] ? 0 : 1, locked[2] ? 0 : 1).asDiagonal();
  const Eigen::Matrix3d padded = free * matrixOf(*this) * free + (Eigen::Matrix3d::Identity() - free);
  const Eigen::Matrix3d m = free * padded.inverse() * free;
  return {{m(0, 0), m(1, 1), m(2, 2)}, {m(0, 1), m(0, 2), m(1, 2)}};
}

}  // namespace pawl
