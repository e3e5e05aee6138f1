function on.start()
  for _, enemy in ipairs(members("blue")) do reveal("red", enemy) end
  reveal("blue", "red.1")
end
