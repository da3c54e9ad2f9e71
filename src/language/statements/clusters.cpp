#include <cmath>

#include "import/particle_list.hpp"
#include "language/statements/families.hpp"
#include "language/statements/named_file.hpp"
#include "language/statements/properties.hpp"
#include "parts/packing.hpp"

namespace pawl {
namespace {

using namespace dimension;

void createCluster(Session& session, const Arguments& given) {
  const auto id = static_cast<uint32_t>(session.model.sets.size());
  session.declare(given[0], {ItemKind::Cluster, id});
  BodySet cluster{session.spell(given[0])};
  PropertyTarget target{session.model, session.model.defaultTraits(), cluster.velocity, cluster.spin, 1, {}};
  applyProperties(session, target, given.options);
  cluster.particle = target.traits;
  cluster.particle.cluster = id;
  session.joinOpenGroups(cluster.particle);
  session.model.sets.push_back(std::move(cluster));
}

/// Adds particles to the cluster that a statement names first, with the motion that its options give.
class Feeder {
 public:
  Feeder(Session& session, const Arguments& given) : session_(session) {
    const BodySet& cluster = session.model.sets[given[0].item().id];
    traits_ = cluster.particle;
    session.joinOpenGroups(traits_);
    const Argument *velocity = given.option("VELOCITY"), *spin = given.option("ANGULAR_VELOCITY");
    velocity_ = velocity != nullptr ? velocity->vector() : cluster.velocity;
    spin_ = spin != nullptr ? spin->vector() : cluster.spin;
  }

  void add(Vec3 centre, double radius, Vec3 moreVelocity = {}, Vec3 moreSpin = {}) const {
    const BodyId id = session_.addBody(centre, radius, traits_);
    session_.state.bodies[id].velocity = velocity_ + moreVelocity;
    session_.state.bodies[id].spin = spin_ + moreSpin;
    session_.conform(id);
  }

 private:
  Session& session_;
  Traits traits_;
  Vec3 velocity_, spin_;
};

void fill(Session& session, const Arguments& given, std::variant<Box, Cylinder> region) {
  const Argument &smallest = given.positional.end()[-2], &largest = given.positional.back();
  if (smallest.number() > largest.number())
    throw Error(largest.place(), "the largest radius is below the smallest; swap them");
  const std::optional<double> count = given.number("COUNT"), seed = given.number("SEED");
  const Model& model = session.model;
  PackingOrder order{region, smallest.number(), largest.number(), {}, 0, Model::kMostBodies - model.bodies.size()};
  if (count) order.count = std::llround(*count);
  order.seed = seed ? std::llround(*seed) : session.state.random.next();

  std::vector<Ball> obstacles;
  std::vector<HalfSpace> walls;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    const Vec3 position = session.state.bodies[id].position;
    if (traits.mode == InteractionMode::None || !traits.hasSurface()) return;
    if (traits.shape == Shape::Plane) {
      walls.push_back({position, session.state.attitudeOf(id) * traits.normal});
    } else {
      obstacles.push_back({position, model.bodies[id].radius});
    }
  });
  const std::vector<Ball> balls = pack(order, obstacles, walls);
  const Feeder feeder(session, given);
  for (const Ball& ball : balls) feeder.add(ball.centre, ball.radius);
  session.output->note("filling", fmt::format("{}: filled {} particles into {}", given.place.where(), balls.size(),
                                              model.nameOf(given[0].item())));
}

void importParticles(Session& session, const Arguments& given) {
  const double length = session.toModelUnits(kLength), speed = session.toModelUnits(kSpeed),
               spin = session.toModelUnits(kSpin);
  std::optional<double> unit = given.number("UNIT");
  if (unit) *unit /= length;  // the table is in the units of the file that names it
  const std::vector<ListedParticle> particles =
      readNamedFile(session, given[2], given.place, [&](const Source& source) {
        return readParticles(source, session.variables.system(session.variables.context.units), unit);
      });
  const Feeder feeder(session, given);
  for (const ListedParticle& p : particles)
    feeder.add(p.centre * length, p.radius * length, p.velocity * speed, p.spin * spin);
}

}  // namespace

void addClusterStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const Parameter cluster = item("cluster", anyOf(ItemKind::Cluster), "What the particles join.");
  const Parameter velocity = triple("VELOCITY", kSpeed, "Of the centre.").otherwise("the cluster's");
  const Parameter spin = triple("ANGULAR_VELOCITY", kSpin, "In world axes.").otherwise("the cluster's");
  const Parameter smallest = number("r_min", kLength, kPositive, "The smallest radius.");
  const Parameter largest =
      number("r_max", kLength, kPositive, "The largest radius. Radii are uniform between the two.");
  const std::vector<Parameter> filling{
      whole("COUNT", {1, Model::kMostBodies}, "How many. Up to about half of the volume can be filled.")
          .otherwise("0.3 of the free volume"),
      whole("SEED", {0, 0x1p53}, "The same seed gives the same particles.").otherwise("drawn as RANDOM draws"),
      velocity, spin};

  table.push_back(
      {"CREATE CLUSTER",
       Builds,
       {newItem("Its name.")},
       propertyOptions(Property::Needs::Spin),
       createCluster,
       "Makes an empty cluster. Its particles are spheres with its properties, named name[1], name[2] and so on."});
  table.push_back({"ADD PARTICLE",
                   Builds,
                   {cluster, triple("c", kLength, "The centre."), number("r", kLength, kPositive, "The radius.")},
                   {velocity, spin},
                   [](Session& session, const Arguments& given) {
                     Feeder(session, given).add(given[1].vector(), given[2].number());
                   },
                   "Adds one particle to a cluster."});
  table.push_back({"FILL CLUSTER",
                   Fills,
                   {cluster, keyword("BOX"), triple("p1", kLength, "One corner."),
                    triple("p2", kLength, "The opposite corner."), smallest, largest},
                   filling,
                   [](Session& session, const Arguments& given) {
                     fill(session, given, Box{given[2].vector(), given[3].vector()});
                   },
                   "Scatters particles in a box, clear of each other and of all bodies that interact."});
  table.push_back({"FILL CLUSTER",
                   Fills,
                   {cluster, keyword("CYLINDER"), triple("p1", kLength, "The centre of one end."),
                    triple("p2", kLength, "The centre of the other end."),
                    number("r", kLength, kPositive, "The cylinder's radius."), smallest, largest},
                   filling,
                   [](Session& session, const Arguments& given) {
                     fill(session, given, Cylinder{given[2].vector(), given[3].vector(), given[4].number()});
                   },
                   "Scatters particles in a cylinder, clear of each other and of all bodies that interact."});
  table.push_back(
      {"IMPORT PARTICLES",
       Builds,
       {cluster,
        keyword("FILENAME"),
        {"file", Type::Path, "A table with columns x, y, z and r or d, and perhaps vx, vy, vz and wx, wy, wz."}},
       {number("UNIT", kLength, kPositive, "The length of 1 in columns that state no unit, as in 1[mm].")
            .otherwise("the macro's")},
       importParticles,
       "Adds the particles of a CSV file. Their motion adds to the cluster's."});
}

}  // namespace pawl
