#include "import/particle_list.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "refusal.hpp"

namespace pawl {
namespace {

ListedParticle first(std::string_view text, std::optional<double> lengthUnit = {}) {
  return readParticles(Source("t", std::string(text)), unitSystems()[0], lengthUnit).at(0);
}

void refused(std::string_view text, std::string_view place, std::string_view words) {
  checkRefusal([](const Source& source) { readParticles(source, unitSystems()[0], {}); }, text, place, words);
}

TEST_CASE("columns are found by position or by name") {
  for (const std::string text : {
           "1 2 3 4 5 6 7 8 9 10",
           "WZ,wy,wx,id,D,Z,Y,X,vx,vy,vz\n10,9,8,1,8,3,2,1,5,6,7",
           "Pos X;Pos Y;Pos Z;Radius;v_x;v_y;v_z;omega.x;omega.y;omega.z;T [°C];fx\n1;2;3;4;5;6;7;8;9;10;20;0",
           "# x y z d vx vy vz wx wy wz\n1 2 3 8 5 6 7 8 9 10",
           "# x,y,z,d,vx,vy,vz,wx,wy,wz\n1 2 3 8 5 6 7 8 9 10",
       }) {
    INFO(text);
    const ListedParticle particle = first(text);
    CHECK(particle.centre == Vec3{1, 2, 3});
    CHECK(particle.radius == 4);
    CHECK(particle.velocity == Vec3{5, 6, 7});
    CHECK(particle.spin == Vec3{8, 9, 10});
  }
}

TEST_CASE("a particle is at rest unless told") {
  const ListedParticle particle = first("# four beads of glass\n1 2 3 4");
  CHECK(particle.velocity == Vec3{});
  CHECK(particle.spin == Vec3{});
}

TEST_CASE("a column's own unit comes before the file's length unit") {
  const ListedParticle particle = first("x,y [cm],z,r,vx,vy,vz [km/h],wx,wy,wz [rpm]\n1,1,1,1,1,1,36,1,1,30", 0.5);
  CHECK(particle.centre == Vec3{0.5, 0.01, 0.5});
  CHECK(particle.radius == 0.5);
  CHECK(norm(particle.velocity - Vec3{0.5, 0.5, 10}) < 1e-12);
  CHECK(norm(particle.spin - Vec3{1, 1, std::numbers::pi}) < 1e-12);
  CHECK(readParticles(Source("t", "x,y,z,r\nm,m,m,in\n0,0,0,1"), unitSystems()[1], {}).at(0).radius == 25.4);
}

TEST_CASE("a list that does not describe particles is refused") {
  refused("1,2,3,4,5", "1:1", "4, 7 or 10");
  refused("x,y,r\n1,2,3", "1:1", "no column z");
  refused("x,y,z\n1,2,3", "1:1", "no size");
  refused("x,y,z,r,d\n1,2,3,4,8", "1:1", "a radius and a diameter");
  refused("x,y,z,r,X\n1,2,3,4,5", "1:9", "a second column gives x");
  refused("x,y,z,r,vx,vz\n1,2,3,4,5,6", "1:1", "no column vy");
  refused("x,y,z,raduis\n1,2,3,4", "1:7", "unknown column raduis; name it r");
  refused("x,y,z,r,velocty_x,velocty_y,velocty_z\n1,2,3,4,5,6,7", "1:9", "name it vx");
  refused("x,y,z,r [kg]\n1,2,3,4", "1:7", "must be a length");
  refused("x,y,z,r [MM]\n1,2,3,4", "1:7", "unknown unit MM");
  refused("x,y,z,r\nmm,mm,mm,furlong\n1,2,3,4", "1:7", "unknown unit furlong");
  refused("x,y,z,r\n1,2,3,big", "1:7", "holds no numbers");
  refused("x,y,z,r\n1,2,3,4\n1,2,3,0", "3:1", "radius is 0 m");
  refused("x,y,z,r\n", "1:1", "no rows");
}

}  // namespace
}  // namespace pawl
