#!/usr/bin/env node
// Rapier's side of runner.h. It is copied beside its node_modules.
'use strict';
const fs = require('fs');
const RAPIER = require('@dimforge/rapier3d-simd-compat');

const PART_WORDS = 12;
const LINK_WORDS = 5;
const NO_PART = 0xffffffff;
const WARM_UP_TICKS = 60;

function readWords(count) {
  const bytes = new Uint8Array(4 * count);
  for (let done = 0; done < bytes.length; ) {
    const got = fs.readSync(0, bytes, done, bytes.length - done);
    if (got === 0) throw new Error('the scene is cut short');
    done += got;
  }
  return { whole: new Uint32Array(bytes.buffer), real: new Float32Array(bytes.buffer) };
}

function write(array) {
  const bytes = new Uint8Array(array.buffer);
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
}

function addPart(world, parts, at) {
  const [width, height, depth, x, y, z, qx, qy, qz, qw] = parts.real.subarray(at + 2);
  const kind = parts.whole[at + 1] ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
  kind.setTranslation(x, y, z).setRotation({ x: qx, y: qy, z: qz, w: qw }).setCanSleep(false);
  const shapes = [
    () => RAPIER.ColliderDesc.cuboid(width / 2, height / 2, depth / 2),
    () => RAPIER.ColliderDesc.ball(width / 2),
    () => RAPIER.ColliderDesc.capsule((height - width) / 2, width / 2),
  ];
  const body = world.createRigidBody(kind);
  world.createCollider(shapes[parts.whole[at]]().setFriction(0.6).setDensity(1000), body);
  return body;
}

function inAxesOf(body, [x, y, z]) {
  const p = body.translation();
  const q = body.rotation();
  const cross = (a, b) => a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
  const offset = [x - p.x, y - p.y, z - p.z];
  const axis = [-q.x, -q.y, -q.z];
  const once = cross(axis, offset);
  const twice = cross(axis, once);
  return new RAPIER.Vector3(...offset.map((part, i) => part + 2 * (q.w * once[i] + twice[i])));
}

function build(parts, links) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const bodies = [];
  for (let at = 0; at < parts.whole.length; at += PART_WORDS) bodies.push(addPart(world, parts, at));
  const outside = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  for (let at = 0; at < links.whole.length; at += LINK_WORDS) {
    const a = bodies[links.whole[at]];
    const b = links.whole[at + 1] === NO_PART ? outside : bodies[links.whole[at + 1]];
    const anchor = links.real.subarray(at + 2);
    const joint = RAPIER.JointData.spherical(inAxesOf(b, anchor), inAxesOf(a, anchor));
    world.createImpulseJoint(joint, b, a, true).setContactsEnabled(false);
  }
  return { world, bodies };
}

// Returns the milliseconds spent in the pipeline, without the wrapper's own bookkeeping.
function play({ world, bodies }, ticks, report) {
  let spent = 0;
  const step = world.physicsPipeline.step.bind(world.physicsPipeline);
  world.physicsPipeline.step = (...parameters) => {
    const start = process.cpuUsage();
    step(...parameters);
    const used = process.cpuUsage(start);
    spent += (used.user + used.system) / 1000;
  };
  for (let tick = 0; tick < ticks; ++tick) {
    world.step();
    report(bodies);
  }
  world.free();
  return spent;
}

function writePoses(bodies) {
  const poses = new Float32Array(7 * bodies.length);
  bodies.forEach((body, i) => {
    const p = body.translation();
    const q = body.rotation();
    poses.set([p.x, p.y, p.z, q.x, q.y, q.z, q.w], 7 * i);
  });
  write(poses);
}

RAPIER.init().then(() => {
  const [partCount, linkCount, ticks] = readWords(3).whole;
  const parts = readWords(partCount * PART_WORDS);
  const links = readWords(linkCount * LINK_WORDS);
  play(build(parts, links), WARM_UP_TICKS, () => {});
  write(new Float64Array([play(build(parts, links), ticks, writePoses)]));
  fs.readSync(0, new Uint8Array(1));
});
