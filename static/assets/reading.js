import{a as r,b as m}from"./chunk-EK4H4WSO.js";import"./chunk-536W5NW2.js";import"./chunk-CWNEWTXO.js";import{a as i}from"./chunk-MFLRLDIG.js";m(i("#reading"));r(()=>{});
